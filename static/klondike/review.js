// The review page.

import { announce, board } from "../games/page.js";
import { startStepper } from "../games/stepper.js";
import { entrances } from "./entrances.js";
import { pointAt } from "./pointing.js";

const REACH = 12;
const slider = document.querySelector("#stepper [type=range]");

function shown() {
  const isPlaying = document.querySelector('[data-step="play"]').ariaPressed === "true";
  pointAt(isPlaying ? undefined : board().dataset.next);
  const playOn = document.querySelector('#play-on [name="at"]');
  if (playOn) playOn.value = board().dataset.own;
  // Only the list follows the move: below three mistakes, it would take the slider out of view.
  const aside = document.querySelector(".aside");
  const { scrollTop } = aside;
  markInList("current", board().dataset.at)?.scrollIntoView({ block: "nearest" });
  aside.scrollTop = scrollTop;
  markOnPlot();
}

function markInList(name, at) {
  document.querySelector(`#review-moves .${name}`)?.classList.remove(name);
  const link = document.querySelector(`#review-moves [data-at="${at}"]`);
  link?.classList.add(name);
  return link;
}

const markOnPlot = () => document.querySelector(".graph .now")?.setAttribute("d", `M${board().dataset.at} 0V100`);

function markMistakes() {
  for (const { dataset } of document.querySelectorAll("#analysis .mistake")) {
    document.querySelector(`#review-moves [data-at="${dataset.number}"]`)?.classList.add("mistake");
  }
}

function goTo(move) {
  slider.value = move;
  slider.dispatchEvent(new Event("input"));
}

/** The move under a tap on the plot, or a marked one that is within a finger's reach. */
function moveAt(plot, x) {
  const { left, width } = plot.getBoundingClientRect();
  const perPixel = plot.viewBox.baseVal.width / width;
  const tapped = (x - left) * perPixel;
  const gap = (move) => Math.abs(move - tapped);
  const marked = [...plot.querySelectorAll("[data-at]")].map((mark) => Number(mark.dataset.at));
  return marked.filter((move) => gap(move) <= REACH * perPixel).sort((a, b) => gap(a) - gap(b))[0] ?? Math.round(tapped);
}

/** The solver has found the move that mattered. Stepping puts a move in the address, and keeps it. */
function openAt(move) {
  if (move && !location.search && slider.value === "0") goTo(move);
}

startStepper({ pause: 420, shown, entrances });
markMistakes();

document.addEventListener("click", ({ target, clientX }) => {
  const plot = target.closest(".graph");
  if (plot) goTo(moveAt(plot, clientX));
});

document.addEventListener("htmx:after:process", ({ target }) => {
  if (target.id !== "analysis") return;
  markMistakes();
  markOnPlot();
  openAt(target.dataset.opensAt);
  announce(target.querySelector("p.verdict")?.innerText);
});
