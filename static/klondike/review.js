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
}

startStepper({ pause: 420, shown, entrances });

document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "analysis") announce(target.querySelector("p.verdict")?.innerText);
});
