// Closes the sheets that lie over a board: by a tap beside them, or by Esc.

import { openSheets } from "./page.js";

let isClosingTap = false;

// The browser would close the sheet too, but let the tap through to the card under it.
addEventListener("pointerdown", closeFromBeside, { capture: true });
addEventListener("click", swallowClosingTap, { capture: true });

// The browser closes the others itself, but not one that may stay open during play.
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  openSheets().filter(staysOpen).forEach((sheet) => sheet.hidePopover());
  document.querySelector("#board .calls details[open]")?.removeAttribute("open");
});

function closeFromBeside(event) {
  const sheets = openSheets().filter((sheet) => !staysOpen(sheet));
  const isBeside = sheets.length > 0 && !sheets.some((sheet) => sheet.contains(event.target));
  isClosingTap = isBeside && !event.target.closest("[popovertarget]");
  if (!isClosingTap) return;
  event.stopPropagation();
  sheets.forEach((sheet) => sheet.togglePopover(false));
}

function swallowClosingTap(event) {
  // A click that a key made counts no presses.
  if (isClosingTap && event.detail) {
    event.preventDefault();
    event.stopPropagation();
  }
  isClosingTap = false;
}

function staysOpen(sheet) {
  return sheet.popover === "manual";
}
