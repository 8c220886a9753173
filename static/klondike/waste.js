// Remembers the waste's cards as the player saw them. A board shows only the top of the
// waste, but a player who lifts or plays that card expects the one under it at once.

import { countOf, pileCalled } from "./piles.js";

/** @type {(HTMLButtonElement | undefined)[]} From the bottom up, with gaps for cards never seen. */
let seen = [];

/** Note the waste on a new board. @param {boolean} followsOn Whether no board was missed. */
export function rememberWaste(followsOn) {
  const waste = pileCalled("W");
  const shown = [...waste.querySelectorAll("[data-card]")];
  if (!followsOn) seen = [];
  seen.length = countOf(waste) - shown.length;
  seen.push(...shown.map((card) => card.cloneNode(true)));
  showWhatIsUnder();
}

/** Call this whenever a card has come to the waste, left it or been lifted from it. */
export function showWhatIsUnder() {
  const waste = pileCalled("W");
  const all = (selector) => [...waste.querySelectorAll(selector)];
  if (!all(".card:not(.under)").length && seen[countOf(waste) - 1]) {
    waste.append(seen[countOf(waste) - 1].cloneNode(true));
  }
  const covered = countOf(waste) - all(".card:not(.under)").length;
  const under = waste.querySelector(".under");
  const face = !all(".card:not(.under, .lifted)").length && seen[covered - 1]?.firstElementChild;
  if (covered > 0) under?.replaceChildren(...(face ? [face.cloneNode(true)] : []));
  else under?.remove();
  // Only the top card plays, so only it is offered to the keyboard and to screen readers.
  for (const card of all("[data-card]")) card.disabled = Boolean(card.nextElementSibling);
}
