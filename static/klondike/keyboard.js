// The whole game by keyboard. The piles are one stop for Tab; arrows go between them.

import { board, game, moveButtons } from "../games/page.js";
import { cancelDrag, isDragging } from "./drag.js";
import { keyOf } from "./layouts.js";
import { allPiles, cardCalled, handlesOf, pileCalled, pileOf } from "./piles.js";
import { changes, isBusy } from "./queue.js";
import { activate, letGo } from "./selection.js";

/** @type {undefined | {pile?: number, card?: string, move?: string}} What had the focus. */
let place;

/** @param {Record<string, () => void>} commands What each letter does. */
export function listenForKeys(commands) {
  document.addEventListener("keydown", (event) => {
    if (game.querySelector("dialog[open]") || event.altKey) return;
    const act = actionFor(keyOf(event), event, commands);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat || mayRepeat(keyOf(event))) act();
  });
  // Some browsers click a button on the way up even when the way down was handled.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && pileOf(event.target)) event.preventDefault();
  });
}

changes.addEventListener("before-swap", notePlace);
changes.addEventListener("swap", restorePlace);

game.addEventListener("focusin", ({ target }) => {
  if (!pileOf(target)) return;
  for (const other of board().querySelectorAll(".pile button")) other.tabIndex = -1;
  target.tabIndex = 0;
});

/** A held letter keeps the server's pace, so it stops when it is let go. A held Enter plays once. */
const mayRepeat = (key) => key.startsWith("Arrow") || (/^[a-z]$/.test(key) && !isBusy());

function actionFor(key, { ctrlKey, metaKey, shiftKey, target }, commands) {
  if (isDragging()) return key === "Escape" ? cancelDrag : undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? commands.r : commands.u, y: commands.r }[key];
  if (key === "Escape") return letGo;
  if (/^[1-7wf]$/.test(key)) return () => focusPile(pileCalled(key.toUpperCase()));
  if (key.startsWith("Arrow") && !target.closest(".moves")) return () => step(key.slice(5));
  if (pileOf(target) && (key === "Enter" || key === " ")) {
    return () => activate(target, key === " " ? "select" : "move");
  }
  return Object.hasOwn(commands, key) ? commands[key] : undefined;
}

/** Moving or replacing a card takes the focus from it, so note where the player was. */
function notePlace() {
  const focused = document.activeElement;
  if (!board().contains(focused)) place = undefined;
  else if (pileOf(focused)) place = { pile: allPiles().indexOf(pileOf(focused)), card: focused.dataset.card };
  else place = { move: focused.value };
}

function restorePlace() {
  if (!place) return;
  if ("move" in place) {
    const buttons = [...board().querySelectorAll(".moves button, .finish"), ...moveButtons()];
    (buttons.find((button) => button.value === place.move) ?? buttons[0])?.focus();
    return;
  }
  const pile = allPiles()[place.pile];
  const card = place.card && cardCalled(place.card);
  if (card && handlesOf(pile).includes(card)) card.focus();
  else focusPile(pile);
}

/** A pile whose top card is still turning up holds the focus itself meanwhile. */
function focusPile(pile) {
  const handle = handlesOf(pile).at(-1);
  if (!handle) pile.tabIndex = -1;
  (handle ?? pile).focus();
}

function step(direction) {
  const focused = document.activeElement;
  const pile = pileOf(focused);
  if (!pile) return focusPile(pileCalled("S"));
  const isColumn = pile.matches(".column");
  const row = (columns) =>
    allPiles()
      .filter((each) => each.matches(".column") === columns)
      .sort((a, b) => leftOf(a) - leftOf(b));

  if (direction === "Left" || direction === "Right") {
    const piles = row(isColumn);
    return focusPile(piles.at((piles.indexOf(pile) + (direction === "Left" ? -1 : 1)) % piles.length));
  }
  const handles = handlesOf(pile);
  const next = isColumn && handles[handles.indexOf(focused) + (direction === "Up" ? -1 : 1)];
  if (next) return next.focus();
  if (isColumn !== (direction === "Up")) return;
  const gap = (other) => Math.abs(leftOf(other) - leftOf(pile));
  focusPile(row(!isColumn).sort((a, b) => gap(a) - gap(b))[0]);
}

const leftOf = (pile) => pile.getBoundingClientRect().left;
