// Free hints, Best move, and the solver: how to win, and "can I still win?", once or after every move.

import { closeSheets } from "../cardsite/sheets.js";
import { partIn } from "../games/answers.js";
import { announce, board, game, patch, sleep, version } from "../games/page.js";
import { insist } from "../games/server.js";
import { isDragging } from "./drag.js";
import { pointAt } from "./pointing.js";
import { catchUp, changes, isBusy, refresh } from "./queue.js";

const [FIRST_POLL, SLOWEST_POLL] = [60, 400];
const LIVE = `live ${game.dataset.url}`;

const panel = () => document.getElementById("advice");
const liveSwitch = document.getElementById("live-check");

/** The question that is waiting for its answer. A newer one, or a move, overtakes it. */
let asking;

/** @param {"free" | "best" | "hint" | "check"} question @param {boolean} [agrees] To be marked as assisted. */
export async function consult(question, agrees) {
  const mine = (asking = { isEarly: true });
  // An answer is about the server's position, so let the moves on their way arrive.
  while (isBusy()) await sleep(50);
  mine.isEarly = false;
  const url = `${game.dataset.url}advice/`;
  const options = { read: (html) => partIn(html, "#advice[data-version]") && html, isWanted: () => asking === mine };
  for (let poll = FIRST_POLL; asking === mine; agrees = false, poll = Math.min(2 * poll, SLOWEST_POLL)) {
    const html = await (agrees
      ? insist({ ask: question }, { ...options, url })
      : insist(undefined, { ...options, url: question === "free" ? nextHint() : `${url}?ask=${question}` }));
    if (asking !== mine || isBusy()) return;
    if (!html) return dismiss();
    if (!show(html)) return catchUpAndAsk(question);
    if (!("working" in panel().dataset)) return;
    await sleep(poll);
  }
}

function nextHint() {
  const { kind, move } = panel().dataset;
  return `${game.dataset.url}hint/?${new URLSearchParams(kind === "free" ? { after: move } : {})}`;
}

/** The game has moved on in another tab. The question still stands, about the board as it now is. */
async function catchUpAndAsk(question) {
  const stale = version();
  dismiss();
  await refresh();
  if (version() !== stale && !("over" in board().dataset)) consult(question);
}

/** @returns {boolean} Whether the answer is about the board in view. */
function show(html) {
  const [before, hadFocus] = [panel().innerText, panel().contains(document.activeElement)];
  patch(panel(), html);
  if (panel().dataset.version !== version()) return false;
  pointAt(panel().dataset.move);
  if (panel().innerText !== before) announce(panel().innerText);
  // Of two answers, the focus goes to the one that costs nothing.
  const choice = panel().querySelector("form > :last-child");
  if (hadFocus || panel().dataset.kind === "consent") (choice ?? board().querySelector(".stock .place")).focus();
  return true;
}

function dismiss() {
  asking = undefined;
  if (panel().contains(document.activeElement)) board().querySelector(".stock .place").focus();
  panel().replaceChildren();
  delete panel().dataset.kind;
  pointAt();
}

function setLive(on) {
  if (liveSwitch) liveSwitch.checked = on;
  if (on) sessionStorage.setItem(LIVE, "on");
  else sessionStorage.removeItem(LIVE);
}

const isLive = () => liveSwitch?.checked && !("over" in board().dataset);

game.addEventListener("click", (event) => {
  const wanted = event.target.closest("[data-advice]")?.dataset.advice;
  if (!wanted) return;
  event.preventDefault();
  closeSheets();
  if (wanted !== "close") return consult(wanted);
  close();
});

// Before the board's own keys, which would have ended the drag by now.
addEventListener("keydown", closeOnEscape, { capture: true });

function closeOnEscape({ key }) {
  const isTaken = isDragging() || game.querySelector("dialog[open]");
  if (key === "Escape" && !isTaken && panel().childElementCount) close();
}

function close() {
  const { kind, question } = panel().dataset;
  if (question !== "best" && !["hint", "free", "no-hint"].includes(kind)) setLive(false);
  dismiss();
}

game.addEventListener("submit", async (event) => {
  if (!panel().contains(event.target)) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  if (name === "ask") return consult(value, true);
  const values = { version: panel().dataset.version, moves: value };
  dismiss();
  const arrived = await insist(values, { url: event.target.getAttribute("action") });
  if (arrived) catchUp(arrived);
  else refresh();
});

liveSwitch?.addEventListener("change", () => {
  setLive(liveSwitch.checked);
  closeSheets();
  if (isLive()) consult("check");
  else dismiss();
});

changes.addEventListener("board", () => {
  // Best move and the solver go on showing the way until they are closed.
  const { kind, question } = panel().dataset;
  const isGuiding = ["best", "hint"].includes(question) && [question, "thinking", "nothing-left"].includes(kind);
  if (isGuiding && !("over" in board().dataset)) {
    // The last answer was about another position.
    panel().querySelector("p").replaceChildren("…");
    panel().querySelector(".buttons")?.remove();
    pointAt();
    return consult(question);
  }
  // A question outlives the moves that were made before it.
  const early = asking?.isEarly && !("over" in board().dataset) && asking;
  // The indicator stays up while it is checked, so that it does not blink at each move.
  if (!(isLive() && kind === "winnable")) dismiss();
  if (early) asking = early;
  else if (isLive()) consult("check");
});

setLive(Boolean(sessionStorage.getItem(LIVE)));
const asked = new URLSearchParams(location.search).get("ask");
if (panel().dataset.kind) history.replaceState(null, "", game.dataset.url);
if (asked || isLive()) consult(asked ?? "check");
