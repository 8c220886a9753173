// A card, and those on it, in the player's hand.
//
// It stays the same element under the finger, whatever boards arrive meanwhile.

import { animate, land } from "../games/motion.js";
import { game } from "../games/page.js";
import { allPiles, canPickUp, cardCalled, lightPlacesFor, pileOf, placesFor, runFrom } from "./piles.js";
import { changes, isBusy, wish } from "./queue.js";
import { showWhatIsUnder } from "./waste.js";
import { canPlay } from "./wishes.js";

/** @typedef {import("../games/motion.js").Point} Point */

/** @type {undefined | {code: string, from: string, at: Point}} */
let held;

export const isDragging = () => Boolean(held);

// A new board may have played the card, shifted its pile, or changed where it can go.
changes.addEventListener("swap", () => held && pickUp(held.code, held.from, held.at));

/** @param {string} code @param {string} from Its pile. @param {Point} at Where its corner goes. */
export function pickUp(code, from, at) {
  const card = cardCalled(code);
  if (!card || !canPickUp(card) || !canPlay() || pileOf(card).dataset.pile !== from) return putDown();
  held = { code, from, at };
  for (const each of runFrom(card)) {
    land(each);
    each.classList.add("lifted");
  }
  lightPlacesFor(code);
  showWhatIsUnder();
  carryTo(at);
}

/** @param {Point} at */
export function carryTo(at) {
  if (!held) return;
  held.at = at;
  const cards = runFrom(cardCalled(held.code));
  cards[0].style.translate = "";
  const { x, y } = cards[0].getBoundingClientRect();
  cards.forEach((card) => (card.style.translate = `${at.x - x}px ${at.y - y}px`));
}

/** Offer the card to the piles under it, the most covered first. */
export function drop() {
  const { code, from } = held;
  const face = cardCalled(code).firstElementChild.getBoundingClientRect();
  const under = allPiles()
    .map((pile) => ({ name: pile.dataset.pile, share: overlap(face, pile.getBoundingClientRect()) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  const onto = under.map(({ name }) => name).filter((name) => ![from, "S", "W"].includes(name));
  const mayBeLegal = isBusy() || onto.some((name) => placesFor(code).includes(name));
  const isPutBack = under[0]?.name === from && (under[0].share > 0.7 || !mayBeLegal);
  if (isPutBack || !onto.length) cancelDrag();
  else wish({ kind: "drop", card: code, from, onto }, putDown);
}

/** A hurried tap slides a little, and so begins as a drag. */
export function dropAsTap() {
  wish({ kind: "tap", card: held.code, from: held.from }, putDown);
}

export function cancelDrag() {
  if (held) animate(putDown);
}

function putDown() {
  held = undefined;
  for (const card of game.querySelectorAll(".lifted")) {
    card.classList.remove("lifted");
    card.style.translate = "";
  }
  lightPlacesFor();
  showWhatIsUnder();
}

/** How much of the card lies over the pile, from 0 to 1. @param {DOMRect} card @param {DOMRect} pile */
function overlap(card, pile) {
  const across = Math.min(card.right, pile.right) - Math.max(card.left, pile.left);
  const down = Math.min(card.bottom, pile.bottom) - Math.max(card.top, pile.top);
  return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
}
