// Opens and closes sheets: the menus, questions and panels that lie over a page or a board.
//
// A sheet is a <dialog data-sheet>. A link to its id opens it, and a link to "#" inside it closes
// it, so without scripts `:target` does the same. It is not modal, since the game goes on behind.

import "./old_browsers.js";

const LINK = 'a[role="button"][href^="#"]';

let isClosingTap = false;

/** @returns {HTMLDialogElement[]} */
export const openSheets = () => [...document.querySelectorAll("[data-sheet][open]")];

/** Show a sheet in place of any other. It hears "opened". @param {HTMLDialogElement} sheet */
export function openSheet(sheet) {
  closeSheets(passingSheets());
  sheet.show();
  sheet.dispatchEvent(new Event("opened"));
}

export function closeSheets(sheets = openSheets()) {
  sheets.forEach((sheet) => sheet.close());
}

/** All but the chat, which may stay open during play. */
const passingSheets = () => openSheets().filter((sheet) => sheet.dataset.sheet !== "stays");

document.addEventListener("click", (event) => {
  const link = event.target.closest(LINK);
  if (!link) return;
  event.preventDefault();
  const sheet = document.getElementById(link.hash.slice(1)) ?? link.closest("[data-sheet]");
  if (sheet.open) sheet.close();
  else openSheet(sheet);
});

// On the window, so that a board's keys hear Esc first, and see that it is meant for a sheet.
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeSheets();
  if (event.key !== " " || !event.target.matches(LINK)) return;
  event.preventDefault();
  if (!event.repeat) event.target.click();
});

// A tap beside a sheet closes it, and must not reach the card under the finger.
addEventListener("pointerdown", closeFromBeside, { capture: true });
addEventListener("click", swallowClosingTap, { capture: true });

function closeFromBeside(event) {
  const sheets = passingSheets();
  const isBeside = sheets.length > 0 && !sheets.some((sheet) => sheet.contains(event.target));
  isClosingTap = isBeside && !event.target.closest(LINK);
  if (!isClosingTap) return;
  event.stopPropagation();
  closeSheets(sheets);
}

function swallowClosingTap(event) {
  // A click that a key made counts no presses.
  if (isClosingTap && event.detail) {
    event.preventDefault();
    event.stopPropagation();
  }
  isClosingTap = false;
}

// Take over from `:target`, and with it a sheet that was opened while this was loading.
document.documentElement.dataset.scripted = "";
const early = document.getElementById(location.hash.slice(1));
if (early?.matches("[data-sheet]")) {
  history.replaceState(null, "", location.pathname + location.search);
  openSheet(early);
}
