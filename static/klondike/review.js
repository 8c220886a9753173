// The review page.

import { announce, board } from "../games/page.js";
import { startStepper } from "../games/stepper.js";
import { entrances } from "./entrances.js";
import { pointAt } from "./pointing.js";

function shown() {
  const isPlaying = document.querySelector('[data-step="play"]').ariaPressed === "true";
  pointAt(isPlaying ? undefined : board().dataset.next);
  const playOn = document.querySelector('#play-on [name="at"]');
  if (playOn) playOn.value = board().dataset.own;
  markInList("current", board().dataset.at)?.scrollIntoView({ block: "nearest" });
}

function markInList(name, at) {
  document.querySelector(`#review-moves .${name}`)?.classList.remove(name);
  const link = document.querySelector(`#review-moves [data-at="${at}"]`);
  link?.classList.add(name);
  return link;
}

const markMistake = () => markInList("mistake", document.getElementById("analysis").dataset.mistake);

/** The solver has found the move that mattered. Stepping puts a move in the address, and keeps it. */
function openAt(move) {
  const slider = document.querySelector("#stepper [type=range]");
  if (!move || location.search || slider.value !== "0") return;
  slider.value = move;
  slider.dispatchEvent(new Event("input"));
}

startStepper({ pause: 420, shown, entrances });
markMistake();

document.addEventListener("htmx:after:process", ({ target }) => {
  if (target.id !== "analysis") return;
  markMistake();
  openAt(target.dataset.opensAt);
  announce(target.querySelector("p.verdict")?.innerText);
});
