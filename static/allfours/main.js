// The All Fours page: sends what the player chooses, and shows each board that arrives.

import { closeSheets, openSheets } from "../cardsite/sheets.js";
import { animate, shake } from "../games/motion.js";
import * as page from "../games/page.js";
import { play } from "../games/sound.js";
import { entrances, gathering } from "./cards.js";
import { drawClock } from "./clock.js";
import { connect } from "./connection.js";
import { markTitle, tellNews } from "./news.js";
import { markRest, once } from "./taps.js";

const { board, game } = page;
const server = connect(show);

/** @type {string | undefined} A move that the page shows, and the server has not yet answered. */
let ahead;
/** The server's last board, to go back to if that move comes to nothing. */
let settled;
let lookedBack;
let offerTimer;

game.addEventListener("submit", (event) => {
  if (event.target !== board()) return;
  event.preventDefault();
  const button = event.submitter;
  const { name, value } = button;
  if (name !== "move") {
    return once(button, () => {
      button.closest("[data-sheet]")?.close();
      return server.request({ [name]: value });
    });
  }
  if (ahead) return;
  ahead = value;
  settled = board().outerHTML;
  page.clearToast();
  server.move({ version: page.version(), move: value }, endMove);
  guidingFocus(() => animate(showMove));
});

game.addEventListener("click", ({ target }) => {
  const dimmed = target.closest('.hand [aria-disabled="true"]');
  if (dimmed && !ahead) {
    shake(dimmed);
    // The server knows why not.
    if ("myTurn" in board().dataset) server.move({ version: page.version(), move: dimmed.dataset.card });
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") board().querySelector(".calls details[open]")?.removeAttribute("open");
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!way || target.closest("input, textarea, .sheet")) return;
  const choices = [...board().querySelectorAll(".calls :is(summary, button), .hand button")];
  choices.at((Math.max(choices.indexOf(target), Math.min(way, 0) ? 0 : -1) + way) % choices.length)?.focus();
});

/** @param {import("../games/answers.js").Board} arrived */
function show({ html, data, isRefusal }) {
  const lead = data.stamp - board().dataset.stamp;
  if (!(lead > 0 || (lead === 0 && isRefusal))) return;
  const gather = gathering();
  const change = () => {
    page.swap(html);
    showRefusal();
    settled = ahead && board().outerHTML;
    if (ahead) showMove();
  };
  guidingFocus(() => animate(change, entrances()));
  gather();
  const lookBack = board().querySelector("template");
  if (lookBack && lookBack.innerHTML !== lookedBack) {
    lookedBack = lookBack.innerHTML;
    page.patch(document.getElementById("looked-back"), lookedBack, "innerMorph");
  }
  if (board().matches(".shut")) closeSheets();
  if ("moved" in board().dataset) location.reload();
  settle();
  tellNews();
}

function endMove() {
  ahead = undefined;
  // The answer, if there is one, is shown first, and leaves nothing to go back to.
  queueMicrotask(() => {
    if (!settled || ahead) return;
    guidingFocus(() => animate(() => page.swap(settled)));
    settled = undefined;
    settle();
  });
}

/** What a board needs once it is on the page. */
function settle() {
  markRest();
  showFingerprint();
  drawClock();
  const offer = board().querySelector("[data-show-in]");
  clearTimeout(offerTimer);
  if (offer) offerTimer = setTimeout(() => (offer.hidden = false), offer.dataset.showIn);
}

function showMove() {
  const button = page.moveButtons().find(({ value }) => value === ahead);
  board().removeAttribute("data-my-turn");
  board().querySelector(".calls")?.remove();
  if (!button?.dataset.card) return;
  board().querySelector(".trick .south").append(button);
}

/** The focus goes to a result as it appears, and from a control that has gone to the next thing to do. */
function guidingFocus(change) {
  const result = () => board().querySelector(".result h2");
  const before = document.activeElement;
  const [hadFocus, hadResult, purpose] = [board().contains(before), result(), purposeOf(before)];
  change();
  if (result() && !hadResult && !before.closest("#chat") && !openSheets().length) return result().focus();
  if (!hadFocus) return;
  const isStillThere = before.isConnected && purposeOf(before) === purpose && !before.closest(".trick, .prompt");
  const next = result() ?? board().querySelector('summary, [name="move"], [name="step"], [value="return"]');
  (isStillThere ? before : (next ?? board().querySelector(".prompt"))).focus({ preventScroll: isStillThere });
}

/** A patch may turn one button into another. */
function purposeOf({ id, name, value, href }) {
  return id || [name, value, href].join();
}

function showFingerprint() {
  const { fingerprint = "" } = board().dataset;
  const digest = document.querySelector("#fingerprint .digest");
  // Writing it again would lose a selection.
  if (digest.textContent !== fingerprint) digest.textContent = fingerprint;
}

function showRefusal() {
  const refusal = page.takeRefusal();
  if (!refusal || refusal.kind === "Repeated") return;
  page.toast(refusal.text);
  play("refuse");
}

showRefusal();
settle();
markTitle();
