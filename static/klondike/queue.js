// Sends the player's wishes one at a time, and shows all of them at once.

import { boardIn } from "../games/answers.js";
import { animate, shake } from "../games/motion.js";
import * as page from "../games/page.js";
import { ask, insist } from "../games/server.js";
import { play } from "../games/sound.js";
import { drawing, entrances } from "./entrances.js";
import { cardCalled } from "./piles.js";
import { preview } from "./preview.js";
import { askAboutUndo } from "./undo_question.js";
import { rememberWaste } from "./waste.js";
import { canPlay, guessFor, hasGoneHome, moveFor, pictureOf } from "./wishes.js";

/** @type {(import("./wishes.js").Wish & {id: number, sent?: boolean})[]} */
const queue = [];
/** @type {import("./wishes.js").Wish[] | undefined} Those that wait behind a question. */
let held;
let lastId = 0;
let settledHtml = page.board().outerHTML;

/** Hears "before-swap" and "swap" around every change to the cards, then "board" if it is news. */
export const changes = new EventTarget();

export const isBusy = () => queue.length > 0;

/**
 * @param {import("./wishes.js").Wish} wish
 * @param {() => void} [letGo] Ends a drag in the same motion.
 */
export function wish(wish, letGo) {
  held?.push(wish);
  if (held || !canPlay()) return letGo?.();
  const entry = { ...wish, id: ++lastId };
  queue.push(entry);
  page.clearToast();
  rearrange(() => {
    letGo?.();
    if (queue.length === 1) sendNext();
    else guess(entry);
  }, drawing);
  if (queue.includes(entry)) play("card");
}

/** Catch up with moves made in another tab or on another device. */
export async function refresh() {
  const asked = lastId;
  const answer = isBusy() ? undefined : await ask();
  if (asked === lastId) catchUp(boardIn(answer?.text));
}

/** Show a board that no wish asked for, if it is news. @param {import("../games/answers.js").Board} [board] */
export function catchUp(board) {
  if (board && !isBusy() && isAnswer(board)) settle(board.html);
}

/** An old board, as from a cache, answers nothing. Giving up ends a game without a move. */
function isAnswer({ version, data, isRefusal }) {
  const lead = version - page.version();
  return lead > 0 || (lead === 0 && (isRefusal || (data.over && !page.board().dataset.over)));
}

/** Send the first wish that means anything on this board, and drop those before it. */
function sendNext() {
  while (queue.length) {
    const [next] = queue;
    const move = canPlay() && moveFor(next);
    if (move) return send(next, move);
    queue.shift();
    if (canPlay() && next.kind === "tap" && !hasGoneHome(next)) refuseTap(next.card);
  }
}

async function send(entry, move) {
  const values = { version: page.version(), auto_play: page.preference("auto_play") };
  values[move === "finish" ? "finish" : "move"] = move === "finish" ? "on" : move;
  if (entry.agrees) values.agree = entry.agrees;
  entry.sent = true;
  const picture = pictureOf(move);
  if (picture) preview(picture, entry.id);
  const read = (html) => [boardIn(html)].find((board) => board && isAnswer(board));
  const board = await insist(values, { read });
  settle(board?.html ?? settledHtml, queue.shift());
  // The move may have been made, and only its answer spoiled.
  if (!board) refresh();
}

function guess(entry) {
  const picture = guessFor(entry);
  if (picture) preview(picture, entry.id);
  else if (entry.card) cardCalled(entry.card)?.classList.add("waiting");
}

/** Take the server's board, and lay the wishes that are still waiting on top of it. */
function settle(html, answered) {
  const entrance = entrances(answered?.id);
  const isNews = html !== settledHtml;
  let refusal;
  rearrange(() => {
    page.swap(html);
    refusal = page.takeRefusal();
    settledHtml = page.board().outerHTML;
    if (refusal?.kind === "Unconfirmed") held = queue.splice(0);
    // What was wished for on a board that another tab has changed is better forgotten.
    if (refusal?.kind === "Stale" || !isNews) queue.length = 0;
    rememberWaste(Boolean(answered) && refusal?.kind !== "Stale");
    sendNext();
    queue.filter((entry) => !entry.sent).forEach(guess);
  }, entrance);
  if (refusal?.kind === "Unconfirmed") return confirmUndo();
  if (refusal && refusal.kind !== "Repeated") {
    page.toast(refusal.text);
    play("refuse");
  }
  if (isNews) changes.dispatchEvent(new Event("board"));
}

/** The wishes behind an undo took it for granted, so they stand or fall with it. */
async function confirmUndo() {
  const agrees = await askAboutUndo();
  const wishes = [{ kind: "exact", move: "undo", agrees }, ...held];
  held = undefined;
  if (agrees) wishes.forEach((each) => wish(each));
}

function rearrange(change, entrance) {
  changes.dispatchEvent(new Event("before-swap"));
  animate(() => {
    change();
    changes.dispatchEvent(new Event("swap"));
  }, entrance);
  page.game.toggleAttribute("data-busy", isBusy());
}

function refuseTap(code) {
  const card = cardCalled(code);
  if (card) shake(card);
  page.announce(page.word("noPlace"));
}
