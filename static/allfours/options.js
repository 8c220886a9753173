// The parts of the page outside the board are drawn afresh when the table's options have changed,
// or when the viewer has become a spectator.

import { board, game, sleep } from "../games/page.js";

const RETRY = 3000;

let shown = board().dataset.options;
let isFetching = false;

new MutationObserver(catchUp).observe(game, { childList: true });

async function catchUp() {
  const wanted = board().dataset.options;
  if (isFetching || !wanted || wanted === shown) return;
  isFetching = true;
  const html = await fetch(game.dataset.url).then((answer) => answer.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const parts = page.querySelectorAll("[data-follows-options]");
  parts.forEach((part) => document.getElementById(part.id)?.replaceWith(part));
  if (parts.length) shown = wanted;
  else await sleep(RETRY);
  isFetching = false;
  catchUp();
}
