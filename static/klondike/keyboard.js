// The whole game by keyboard. The piles are one stop for Tab; arrows go between them.

import { board, game, moveButtons } from "../games/page.js";
import { cancelDrag, isDragging } from "./drag.js";
import { keyOf } from "./layouts.js";
import { allPiles, cardCalled, handlesOf, pileCalled, pileOf } from "./piles.js";
import { changes, isBusy } from "./queue.js";
import { activate, letGo } from "./selection.js";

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

changes.addEventListener("before-swap", () => {
  const focused = document.activeElement;
  if (!board().contains(focused)) return;
  const pile = pileOf(focused);
  changes.addEventListener("swap", () => followOn(focused, pile), { once: true });
});

game.addEventListener("focusin", ({ target }) => pileOf(target) && makeTabStop(target));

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

function makeTabStop(handle) {
  for (const other of board().querySelectorAll('.pile button:not([tabindex="-1"])')) other.tabIndex = -1;
  handle.tabIndex = 0;
}

/** When the focused card is played or covered its pile keeps the focus, and after a move the list does. */
function followOn(focused, pile) {
  if (!pile) {
    const next = board().querySelector(".moves button, .finish") ?? moveButtons()[0];
    return (focused.isConnected ? focused : next)?.focus();
  }
  if (!handlesOf(pile).includes(focused)) focusPile(pile);
  else focused.focus();
  if (pile.contains(document.activeElement)) makeTabStop(document.activeElement);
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
