// The Klondike page: connects its buttons and keys, and greets each new board.

import { openSheet } from "../cardsite/sheets.js";
import { celebrate } from "../games/celebrate.js";
import { animate, FLIGHT, prefersStillness } from "../games/motion.js";
import { announce, board, game, takeRefusal, toast, version } from "../games/page.js";
import { play } from "../games/sound.js";
import { consult } from "./advice.js";
import { isDragging } from "./drag.js";
import { dealing, flyingTime, steps } from "./entrances.js";
import { listenForKeys } from "./keyboard.js";
import { buttonFor } from "./piles.js";
import "./pointer.js";
import { changes, isBusy, refresh, wish } from "./queue.js";
import { select } from "./selection.js";
import "./stopwatch.js";
import { rememberWaste } from "./waste.js";

const open = (id) => openSheet(document.getElementById(id));

function ask(what) {
  if (isDragging()) return;
  select();
  wish(what);
}

const commands = {
  undo: () => ask({ kind: "exact", move: "undo" }),
  redo: () => ask({ kind: "exact", move: "redo" }),
  pause: () => "over" in board().dataset || document.getElementById("paused").showModal(),
};

listenForKeys({
  d: () => ask({ kind: "stock" }),
  u: commands.undo,
  r: commands.redo,
  p: commands.pause,
  h: () => consult("free"),
  b: () => consult("best"),
  s: () => consult("hint"),
  c: () => consult("check"),
  n: () => open("new-game"),
  "?": () => open("keys"),
});

game.addEventListener("click", ({ target }) => {
  commands[target.closest("[data-command]")?.dataset.command]?.();
});

game.addEventListener("submit", (event) => {
  if (event.target !== board()) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  ask(name === "finish" ? { kind: "finish" } : { kind: "exact", move: value });
});

changes.addEventListener("swap", enableTools);
changes.addEventListener("board", () => {
  announce(board().dataset.news);
  if (steps().some(({ move }) => move.endsWith(">F"))) play("home");
  if ("over" in board().dataset) showResult();
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());

// The page says when a move is not saved yet. Browsers that can, unlike iOS, also ask before leaving.
addEventListener("beforeunload", (event) => {
  if (isBusy() && !document.getElementById("offline").hidden) event.preventDefault();
});

function enableTools() {
  for (const name of ["undo", "redo"]) {
    const isEnabled = buttonFor(name) || (name === "undo" && isBusy());
    game.querySelector(`[data-command="${name}"]`)?.setAttribute("aria-disabled", !isEnabled);
  }
}

function showResult() {
  const isWon = board().dataset.over === "won";
  const flying = prefersStillness() ? 0 : flyingTime() + FLIGHT;
  const wait = isWon && flying ? flying + 1200 : 0;
  const result = board().querySelector(".result");
  // The result has the focus at once, and comes into sight when the last card has landed.
  result.classList.toggle("awaited", wait > 0);
  result.querySelector("h2").focus();
  setTimeout(() => result.classList.remove("awaited"), wait);
  if (isWon) {
    const foundations = [...board().querySelectorAll(".foundation")];
    setTimeout(() => celebrate(foundations.map((pile) => pile.getBoundingClientRect())), flying);
  }
}

const refusal = takeRefusal();
if (refusal) toast(refusal.text);
rememberWaste(false);
enableTools();
if (version() === "0") animate(() => {}, dealing());
