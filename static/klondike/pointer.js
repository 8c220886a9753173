// Mouse, pen and finger: tells taps, double taps, long presses and drags apart.
//
// The pointer is captured by the wrapper, since a card may be played from under it.

import { game } from "../games/page.js";
import { cancelDrag, carryTo, drop, dropAsTap, isDragging, pickUp } from "./drag.js";
import { canPickUp, cardCalled, pileCalled, pileOf } from "./piles.js";
import { activate, select } from "./selection.js";
import { canPlay } from "./wishes.js";

// In pixels.
const DRAG_STARTS_AT = 6;
const SAME_SPOT = 14;
// In milliseconds.
const HURRIED = 200;
const DOUBLE_TAP = 300;
const LONG_PRESS = 500;
const CLICK_FOLLOWS = 600;

/** @type {undefined | {start: PointerEvent, pile: string, code?: string, box?: DOMRect, hasMoved?: boolean}} */
let press;
/** @type {undefined | {event: PointerEvent, code: string}} The last tap, if it was on a card. */
let lastTap;
let releasedAt = -Infinity;

game.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !canPlay()) return;
  const target = aimedAt(event);
  const pile = target && pileOf(target)?.dataset.pile;
  if (!pile) return event.target.closest(".felt") && !isDragging() && select();
  if (pile === "S") {
    // On the way down, and never as a drag: however fast, a tap here is only ever a draw.
    lastTap = undefined;
    return activate(target);
  }
  if (press && !event.isPrimary) return;
  cancelDrag();
  const card = target.closest("[data-card]");
  press = { start: event, pile };
  if (card && canPickUp(card)) Object.assign(press, { code: card.dataset.card, box: card.getBoundingClientRect() });
  game.setPointerCapture(event.pointerId);
});

game.addEventListener("pointermove", (event) => {
  if (!isPressing(event) || !press.code) return;
  const { start, box, code, pile } = press;
  const at = { x: box.x + event.clientX - start.clientX, y: box.y + event.clientY - start.clientY };
  if (press.hasMoved) return carryTo(at);
  if (distance(event, start) <= DRAG_STARTS_AT) return;
  press.hasMoved = true;
  select();
  pickUp(code, pile, at);
});

game.addEventListener("pointerup", (event) => {
  releasedAt = event.timeStamp;
  if (!isPressing(event)) return;
  const ended = press;
  press = undefined;
  if (!ended.hasMoved) return tap(ended, event);
  lastTap = undefined;
  if (!isDragging()) return;
  const isSlip = event.timeStamp - ended.start.timeStamp < HURRIED && distance(event, ended.start) < SAME_SPOT;
  if (isSlip) dropAsTap();
  else drop();
});

game.addEventListener("pointercancel", (event) => {
  if (!isPressing(event)) return;
  press = undefined;
  cancelDrag();
});

// Two taps with a key between them, as on the waste around a draw, are no double tap.
document.addEventListener("keydown", () => (lastTap = undefined));

// A click with no pointer behind it comes from a screen reader.
game.addEventListener("click", (event) => {
  if (!pileOf(event.target)) return;
  event.preventDefault();
  if (event.timeStamp - releasedAt > CLICK_FOLLOWS) activate(event.target);
});

game.addEventListener("contextmenu", (event) => (press || pileOf(event.target)) && event.preventDefault());

/** What lies under the pointer, looking through cards that are only flying past. */
function aimedAt({ target, clientX: x, clientY: y }) {
  if (!target.closest(".flying")) return target;
  return document.elementsFromPoint(x, y).find((element) => {
    const box = pileOf(element)?.getBoundingClientRect();
    return box && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  });
}

function tap({ start, code, pile }, event) {
  const isDouble =
    lastTap && start.timeStamp - lastTap.event.timeStamp < DOUBLE_TAP && distance(start, lastTap.event) < SAME_SPOT;
  // The second half of a double tap would land on the card that the first one uncovered.
  if (isDouble && lastTap.code !== code) return;
  const target = code ? cardCalled(code) : pileCalled(pile);
  if (!target || pileOf(target).dataset.pile !== pile) return;
  lastTap = code ? { event, code } : undefined;
  if (isDouble) activate(target, "move");
  else activate(target, event.timeStamp - start.timeStamp > LONG_PRESS ? "select" : undefined);
}

const isPressing = (event) => event.pointerId === press?.start.pointerId;

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
