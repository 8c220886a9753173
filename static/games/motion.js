// Moves cards by comparing where they are before and after a change.
//
// State never waits for this. The page is changed at once, and cards are then drawn on
// their way from where they were; a flight goes on through later changes.

import { game } from "./page.js";

export const FLIGHT = 190;
// Without this, the first frame of a flight would show the card where it already was.
const HEAD_START = 10;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from?: Point, delay?: number, flip?: boolean}} Entrance */

/** @type {Map<string, {from: Point, to: Point, start: number}>} */
const flights = new Map();
/** @type {Map<string, number>} When each card began to turn face up. */
const flips = new Map();

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {() => void} change Rearranges the cards, or shows a new board.
 * @param {(card: HTMLElement, isNew: boolean) => Entrance | undefined} [entrance]
 *   Says where a card that was not there comes from, and may delay one that was.
 */
export function animate(change, entrance) {
  if (prefersStillness()) return change();
  const before = new Map(cards().map((card) => [keyOf(card), corner(card)]));
  cards().forEach(land);
  change();
  const now = performance.now();
  for (const [card, to] of cards().map((card) => [card, corner(card)])) {
    const key = keyOf(card);
    const { from = before.get(key), delay = 0, flip } = entrance?.(card, !before.has(key)) ?? {};
    const flight = flights.get(key);
    if (!(flight && now < flight.start + FLIGHT && isNear(flight.to, to))) {
      flights.delete(key);
      if (from && !isNear(from, to)) flights.set(key, { from, to, start: now + delay });
    }
    if (flip) flips.set(key, now + delay);
    if (flights.has(key)) fly(card, flights.get(key), now);
    if (now < flips.get(key) + FLIGHT) turnUp(card, flips.get(key) - now);
  }
}

/** Stop a card's flight, as when it is picked up. @param {HTMLElement} card */
export function land(card) {
  if (!card.classList.contains("flying")) return;
  card.getAnimations().forEach((animation) => animation.cancel());
  card.classList.remove("flying");
}

/** A shake of the head. @param {HTMLElement} card */
export function shake(card) {
  if (prefersStillness()) return;
  const frames = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  card.firstElementChild.animate(frames, 220);
}

/** @param {Element} element @returns {Point} */
export function corner(element) {
  const { x, y } = element.getBoundingClientRect();
  return { x, y };
}

/** A loose picture of a card, above everything. @param {SVGElement} face @param {number} width */
export function ghost(face, width) {
  const loose = game.appendChild(document.createElement("span"));
  loose.className = "ghost";
  loose.style.setProperty("--w", `${width}px`);
  loose.append(face);
  return loose;
}

const cards = () => [...game.querySelectorAll("[data-card], [data-key]")];
const keyOf = (card) => card.dataset.key ?? card.dataset.card;
const isNear = (a, b) => Math.abs(a.x - b.x) < 1 && Math.abs(a.y - b.y) < 1;

function fly(card, { from, to, start }, now) {
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
  // A card that waits its turn lies under those that leave before it.
  const waiting = Math.max(1, 300 - Math.round((start - now) / 20));
  const frames = [
    { transform: away, zIndex: waiting, offset: 0 },
    { transform: away, zIndex: 400, offset: 0.001 },
    { transform: "none", zIndex: 400 },
  ];
  const timing = { duration: FLIGHT, delay: start - now - HEAD_START, easing: EASING, fill: "backwards" };
  card.classList.add("flying");
  card.animate(frames, timing).onfinish = () => card.classList.remove("flying");
}

function turnUp(card, delay) {
  const face = card.firstElementChild;
  if (face.getAnimations().length) return;
  face.animate({ scale: ["0.1 1", "1 1"] }, { duration: FLIGHT * 0.75, delay, easing: EASING });
}
