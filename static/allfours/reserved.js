// A reserved table: counts its grace down, and after the match shows what comes next.

import { fetchPart } from "../accounts/summons.js";
import { board, game } from "../games/page.js";
import { serverTime } from "./clock.js";

const LONGEST_WAIT = 20_000;

let onward = "";
let asked = 0;
let timer;
let wait = 500;

function drawGrace() {
  const grace = board().querySelector("[data-ready-by]");
  if (!grace) return;
  const left = Math.max(Math.ceil((grace.dataset.readyBy - serverTime()) / 1000), 0);
  grace.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

async function fetchOnward() {
  clearTimeout(timer);
  const from = document.getElementById("onward")?.dataset.from;
  if (!from) return;
  const turn = ++asked;
  const html = document.hidden ? undefined : await fetchPart(from);
  if (turn !== asked) return;
  // The first answer may come before the result has been counted. A call needs no polling.
  wait = Math.min(2 * wait, LONGEST_WAIT);
  timer = setTimeout(fetchOnward, wait);
  if (html === undefined || html === onward) return;
  onward = html;
  drawOnward();
}

function drawOnward() {
  const place = document.getElementById("onward");
  if (place) place.innerHTML = onward;
}

function settle() {
  drawGrace();
  drawOnward();
  fetchOnward();
}

game.addEventListener("board-shown", settle);
document.addEventListener("summons-changed", fetchOnward);
document.addEventListener("visibilitychange", fetchOnward);
setInterval(drawGrace, 250);
settle();
