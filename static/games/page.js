// The parts of a board's page that both games use.

import "../cardsite/old_browsers.js";

/** The element around the board, which is never patched. */
export const game = document.getElementById("game");

/** @returns {HTMLFormElement} The board, which each new one is patched into. */
export const board = () => document.getElementById("board");

/** @param {string} name A setting, such as "sound". */
export const preference = (name) => document.documentElement.getAttribute(`data-${name}`);

/** @param {string} name A translated sentence that the page carries for its scripts. */
export const word = (name) => document.getElementById("words").dataset[name];

/** @returns {HTMLButtonElement[]} One for each legal move: the only rules a browser knows. */
export const moveButtons = () => [...board().querySelectorAll('button[name="move"]')];

export const version = () => board().elements.version.value;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Tell a screen reader. @param {string} text */
export function announce(text) {
  if (!text) return;
  const announcer = document.getElementById("announcer");
  announcer.append(paragraph(text));
  while (announcer.childElementCount > 12) announcer.firstElementChild.remove();
}

/** Tell everyone, for a few seconds. @param {string} text */
export function toast(text) {
  const line = paragraph(text);
  line.className = "toast";
  document.getElementById("toasts").replaceChildren(line);
  setTimeout(() => line.remove(), 2500 + 40 * text.length);
}

export function clearToast() {
  document.getElementById("toasts").replaceChildren();
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

/** @param {string} reason The server's own, or none if it was not reached. */
export function explainOutage(reason) {
  const line = document.querySelector("#offline span");
  if (!line) return;
  line.dataset.usual ??= line.textContent;
  const text = reason || line.dataset.usual;
  if (line.textContent !== text) line.textContent = text;
}

/**
 * Make an element like this HTML, at once, touching only what differs.
 * An element with an id stays the same element, and whatever is `open` stays open.
 * @param {Element} target @param {string} html @param {"outerMorph" | "innerMorph"} [how]
 */
export function patch(target, html, how = "outerMorph") {
  htmx.swap({ sourceElement: target, target, text: html, swap: how });
}

/** Show the server's board. `game` hears "board-shown" once the caller has finished with it. @param {string} html */
export function swap(html) {
  patch(board(), html);
  queueMicrotask(() => game.dispatchEvent(new Event("board-shown", { bubbles: true })));
}

/** Lift a refusal out of a new board. @returns {{kind: string, text: string} | undefined} */
export function takeRefusal() {
  const line = board().querySelector("[data-refusal]");
  line?.remove();
  return line ? { kind: line.dataset.refusal, text: line.textContent } : undefined;
}

/** @param {string} code A card, or "back". @returns {SVGElement} */
export function drawFace(code) {
  const svg = "http://www.w3.org/2000/svg";
  const face = document.createElementNS(svg, "svg");
  face.classList.add("face");
  face.setAttribute("aria-hidden", "true");
  face.appendChild(document.createElementNS(svg, "use"));
  face.firstChild.setAttribute("href", `${game.dataset.deckUrl}#${code}`);
  return face;
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}
