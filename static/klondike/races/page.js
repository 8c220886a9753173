// A race's own page. When the cards are dealt, it takes a racer to them.

import { follow } from "./follow.js";

function goTo(selector) {
  const cards = document.querySelector(selector);
  if (cards) location.replace(cards.href);
}

let phase = document.getElementById("race").dataset.phase;

goTo("[data-just-dealt]");
follow((part, news) => {
  // It was about the race as it stood: "wait for someone to join" is wrong once they have.
  document.getElementById("refusal")?.remove();
  document.getElementById("race-news").textContent = news.join(" ");
  if (phase !== "running") goTo("[data-match]");
  phase = part.dataset.phase;
});
