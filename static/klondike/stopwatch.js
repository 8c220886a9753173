// Keeps the shown time ticking between boards. The server's clock is the one that counts.

import { board } from "../games/page.js";
import { changes } from "./queue.js";

const dial = () => board().querySelector("[data-elapsed]");
let startedAt;

function wind() {
  const told = Date.now() - 1000 * dial().dataset.elapsed;
  // Each board arrives a little late; following every one would make the seconds stutter.
  if (!(Math.abs(told - startedAt) < 1500)) startedAt = told;
  tick();
}

function tick() {
  if ("over" in board().dataset) return;
  const seconds = Math.floor((Date.now() - startedAt) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (number) => String(number).padStart(2, "0");
  const shown = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
  if (dial().textContent !== shown) dial().textContent = shown;
}

wind();
changes.addEventListener("board", wind);
setInterval(tick, 250);
