// Decides what an answer is. A proxy or a café's log-in page may answer in the site's place,
// with any status and any type, so nothing goes on the page without proof of what it is.

import { game } from "./page.js";

const LONGEST_REASON = 300;

/** @typedef {{status: number, headers: Headers, text: string}} Answer */

/**
 * @param {unknown} html
 * @param {string} selector What the first element must be.
 * @returns {DocumentFragment | undefined} Its elements, unless it is something else or cut short.
 */
export function partIn(html, selector) {
  if (typeof html !== "string") return undefined;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  if (!content.firstElementChild?.matches(selector)) return undefined;
  return html.trimEnd().endsWith(`</${content.lastElementChild.localName}>`) ? content : undefined;
}

/**
 * @typedef {object} Board
 * @property {string} html
 * @property {DOMStringMap} data
 * @property {number} version NaN where no game is being played.
 * @property {boolean} isRefusal
 */

/** @param {unknown} html @returns {Board | undefined} Undefined unless it is a board of this game. */
export function boardIn(html) {
  // A closed table and a frame of a replay post nowhere, so they have no address to check.
  const proof = `#board:is([action^="${game.dataset.url}"], [data-stamp]:not([action]), [data-last])`;
  const board = partIn(html, proof)?.firstElementChild;
  if (!board) return undefined;
  const version = Number(board.querySelector('[name="version"]')?.value);
  return { html, data: board.dataset, version, isRefusal: Boolean(board.querySelector("[data-refusal]")) };
}

/** @param {Answer} [answer] @returns {string} Why it says no, if it does so in a plain sentence. */
export function reasonIn(answer) {
  const isPlain = answer?.status >= 400 && answer.headers.get("Content-Type")?.startsWith("text/plain");
  return isPlain && answer.text.length <= LONGEST_REASON ? answer.text.trim() : "";
}

/** @param {Answer} [answer] @returns {string} What to say when it is not what was asked for. */
export function complaintAbout(answer) {
  const { unreadable, unreached } = document.getElementById("toasts").dataset;
  return reasonIn(answer) || (answer ? unreadable : unreached);
}
