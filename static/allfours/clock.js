// Draws the turn clock. The server keeps the time: this only shows its deadline.

import { announce, board, word } from "../games/page.js";
import { play } from "../games/sound.js";

const HURRY = 10;

let skew = Number(word("now")) - Date.now();
let warnedOf;

/** A phone's own clock may be minutes out. @param {number} now */
export function setServerTime(now) {
  skew = now - Date.now();
}

export const serverTime = () => Date.now() + skew;

export function drawClock() {
  const clock = board().querySelector(".clock");
  if (!clock) return;
  const { due, seconds } = clock.dataset;
  const left = Math.min(Math.max((due - serverTime()) / 1000, 0), seconds);
  clock.textContent = Math.ceil(left);
  clock.style.setProperty("--left", left / seconds);
  clock.classList.toggle("hurry", left <= HURRY);
  if (left > HURRY || warnedOf === due || !("myTurn" in board().dataset)) return;
  warnedOf = due;
  announce(word("hurry"));
  play("turn");
}

setInterval(drawClock, 250);
