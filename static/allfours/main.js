// The All Fours page: sends what the player chooses, and shows each board that arrives.

import { animate, shake } from "../games/motion.js";
import * as page from "../games/page.js";
import { play } from "../games/sound.js";
import { entrances, gathering } from "./cards.js";
import { drawClock } from "./clock.js";
import { connect } from "./connection.js";
import { markTitle, tellNews } from "./news.js";

const { board, game } = page;
const server = connect(show);

/** Whether the page shows a move that the server has not yet answered. */
let isAhead = false;

game.addEventListener("submit", (event) => {
  if (event.target !== board()) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  if (name !== "move") {
    event.submitter.closest(":popover-open")?.hidePopover();
    return server.request({ [name]: value });
  }
  if (isAhead) return;
  isAhead = true;
  page.clearToast();
  server.move({ version: page.version(), move: value });
  keepingFocus(() => animate(() => showMove(event.submitter)));
});

game.addEventListener("click", ({ target }) => {
  const dimmed = target.closest('.hand [aria-disabled="true"]');
  if (dimmed && !isAhead) {
    shake(dimmed);
    // The server knows why not.
    if ("myTurn" in board().dataset) server.move({ version: page.version(), move: dimmed.dataset.card });
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!way || target.closest("input, textarea, .sheet")) return;
  const choices = [...board().querySelectorAll(".calls :is(summary, button), .hand button")];
  choices.at((Math.max(choices.indexOf(target), Math.min(way, 0) ? 0 : -1) + way) % choices.length)?.focus();
});

/** @param {string | undefined} html */
function show(html) {
  if (!html) return;
  const stamp = Number(html.match(/data-stamp="(\d+)"/)[1]);
  const current = Number(board().dataset.stamp);
  if (stamp < current || (stamp === current && !html.includes("data-refusal="))) return;
  isAhead = false;
  const gather = gathering();
  keepingFocus(() => animate(() => page.swap(html), entrances()));
  gather();
  const lookBack = board().querySelector("template");
  if (lookBack) document.getElementById("looked-back").replaceChildren(lookBack.content);
  if ("moved" in board().dataset) location.reload();
  settle();
  tellNews();
}

/** What a board needs once it is on the page. */
function settle() {
  showRefusal();
  drawClock();
  const offer = board().querySelector("[data-show-in]");
  if (offer) setTimeout(() => (offer.hidden = false), offer.dataset.showIn);
}

function showMove(button) {
  board().removeAttribute("data-my-turn");
  board().querySelector(".calls")?.remove();
  if (!button.dataset.card) return;
  board().querySelector(".trick .south").append(button);
}

/** The focus stays on its card or button, or else goes to the next thing to do. */
function keepingFocus(change) {
  const before = document.activeElement;
  const hadFocus = board().contains(before);
  change();
  const result = board().querySelector(".result h2");
  if (result && !before.closest("#chat")) return result.focus();
  if (!hadFocus) return;
  const same = [...board().querySelectorAll("button")].find((button) =>
    before.dataset.card
      ? button.dataset.card === before.dataset.card && button.closest(".hand")
      : button.name === before.name && button.value === before.value,
  );
  const next = board().querySelector('summary, [name="move"], [name="step"], [value="return"]');
  (same ?? next ?? board().querySelector(".prompt")).focus();
}

function showRefusal() {
  const refusal = page.takeRefusal();
  if (!refusal || refusal.kind === "Repeated") return;
  page.toast(refusal.text);
  play("refuse");
}

game.dataset.away = page.word("away");
settle();
markTitle();
