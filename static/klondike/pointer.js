// Mouse, pen and finger: taps, long presses and drags.
//
// The pointer is captured by the wrapper and the dragged card is known by its name, so a
// new board can arrive in the middle of a drag without the hand noticing.

import { animate, land } from "../games/motion.js";
import { game } from "../games/page.js";
import { allPiles, canPickUp, cardCalled, lightPlacesFor, pileOf, runFrom } from "./piles.js";
import { showWhatIsUnder } from "./preview.js";
import { changes, wish } from "./queue.js";
import { activate, select } from "./selection.js";
import { canPlay } from "./wishes.js";

const DRAG_STARTS_AT = 6;
const LONG_PRESS = 500;
const DOUBLE_TAP = 260;

/**
 * @type {undefined | {id: number, start: PointerEvent, latest: PointerEvent, pile: string,
 *   code?: string, grip?: {x: number, y: number}, isDrag?: boolean, isRepeat?: boolean}}
 */
let press;
/** @type {PointerEvent | undefined} The last tap, if it sent a card away. */
let lastTap;
let handledAt = -Infinity;

export const isDragging = () => Boolean(press?.isDrag);

game.addEventListener("pointerdown", (event) => {
  const pile = pileOf(event.target)?.dataset.pile;
  if (event.button !== 0 || !canPlay()) return;
  if (!pile) return event.target.closest(".felt") && select();
  if (pile === "S") {
    // On the way down, and never as a drag: however fast, a tap here is only ever a draw.
    handledAt = event.timeStamp;
    lastTap = undefined;
    return activate(event.target);
  }
  if (press) return;
  const card = event.target.closest("[data-card]");
  press = { id: event.pointerId, start: event, latest: event, pile };
  press.isRepeat = event.pointerType !== "mouse" && isSecondTap(event);
  if (card && canPickUp(card)) {
    const { x, y } = card.getBoundingClientRect();
    press.code = card.dataset.card;
    press.grip = { x: event.clientX - x, y: event.clientY - y };
  }
  game.setPointerCapture(event.pointerId);
});

// Only a mouse event knows that it is the second of a double click.
game.addEventListener("mousedown", (event) => {
  if (press && event.detail > 1 && lastTap) press.isRepeat = true;
});

game.addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.id) return;
  press.latest = event;
  if (press.code && !press.isDrag && distance(event, press.start) > DRAG_STARTS_AT) {
    press.isDrag = true;
    select();
    lift();
  }
  if (press?.isDrag) follow();
});

game.addEventListener("pointerup", (event) => {
  if (event.target.closest(".piles") || event.pointerId === press?.id) handledAt = event.timeStamp;
  if (event.pointerId !== press?.id) return;
  const ended = press;
  press = undefined;
  if (ended.isDrag) drop(ended);
  else tap(ended, event);
});

game.addEventListener("pointercancel", (event) => {
  if (event.pointerId !== press?.id) return;
  press = undefined;
  animate(putDown);
});

// A click with no pointer behind it comes from a key or a screen reader.
game.addEventListener("click", (event) => {
  if (!pileOf(event.target)) return;
  event.preventDefault();
  if (event.detail === 0 || event.timeStamp - handledAt > 600) activate(event.target);
});

game.addEventListener("contextmenu", (event) => pileOf(event.target) && event.preventDefault());

changes.addEventListener("swap", () => {
  if (!press?.isDrag) return;
  lift();
  if (press) follow();
});

function tap({ start, code, pile, isRepeat }, event) {
  // The second half of a double tap would land on the card that the first one uncovered.
  if (isRepeat) return;
  const under = document.elementFromPoint(start.clientX, start.clientY);
  const target = code ? cardCalled(code) : under && pileOf(under);
  if (!target || (code && pileOf(target).dataset.pile !== pile)) return;
  activate(target, event.timeStamp - start.timeStamp > LONG_PRESS || undefined);
  lastTap = code && !target.classList.contains("selected") ? event : undefined;
}

function lift() {
  const card = cardCalled(press.code);
  if (!card || !canPickUp(card) || !canPlay() || pileOf(card).dataset.pile !== press.pile) {
    press = undefined;
    return;
  }
  for (const each of runFrom(card)) {
    land(each);
    each.classList.add("lifted");
  }
  lightPlacesFor(press.code);
  showWhatIsUnder();
}

function follow() {
  const cards = runFrom(cardCalled(press.code));
  cards[0].style.translate = "";
  const { x, y } = cards[0].getBoundingClientRect();
  const offset = `${press.latest.clientX - press.grip.x - x}px ${press.latest.clientY - press.grip.y - y}px`;
  cards.forEach((card) => (card.style.translate = offset));
}

function drop({ code, pile, start, latest }) {
  const face = cardCalled(code).firstElementChild.getBoundingClientRect();
  const shares = allPiles()
    .map((each) => ({ name: each.dataset.pile, share: overlap(face, each.getBoundingClientRect()) }))
    .filter(({ name, share }) => share > 0 && name !== "S")
    .sort((a, b) => b.share - a.share);
  const isPutBack = shares[0]?.name === pile && shares[0].share > 0.7;
  const onto = shares.map(({ name }) => name).filter((name) => name !== pile && name !== "W");
  lastTap = undefined;
  // A hurried tap slides a little.
  if (latest.timeStamp - start.timeStamp < 200 && distance(latest, start) < face.width / 4) {
    wish({ kind: "tap", card: code, from: pile }, putDown);
  } else if (isPutBack || !onto.length) {
    animate(putDown);
  } else {
    wish({ kind: "drop", card: code, from: pile, onto }, putDown);
  }
}

function putDown() {
  for (const card of game.querySelectorAll(".lifted")) {
    card.classList.remove("lifted");
    card.style.translate = "";
  }
  lightPlacesFor();
  showWhatIsUnder();
}

/** How much of the card lies over the pile, from 0 to 1. */
function overlap(card, pile) {
  const across = Math.min(card.right, pile.right) - Math.max(card.left, pile.left);
  const down = Math.min(card.bottom, pile.bottom) - Math.max(card.top, pile.top);
  return (Math.max(across, 0) * Math.max(down, 0)) / (card.width * card.height);
}

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

const isSecondTap = (event) =>
  Boolean(lastTap) && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP && distance(event, lastTap) < 12;
