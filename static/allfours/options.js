// The parts of the page outside the board are drawn afresh when the table's options have changed,
// or when the viewer has become a spectator.

import { board, game, patch, sleep } from "../games/page.js";

const RETRY = 3000;

let shown = board().dataset.options;
let isFetching = false;

game.addEventListener("board-shown", catchUp);

async function catchUp() {
  const wanted = board().dataset.options;
  if (isFetching || !wanted || wanted === shown) return;
  isFetching = true;
  const html = await fetch(game.dataset.url).then((answer) => answer.text()).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  const parts = page.querySelectorAll("[data-follows-options]");
  for (const { id, outerHTML } of parts) {
    const part = document.getElementById(id);
    if (part) patch(part, outerHTML);
  }
  if (parts.length) shown = wanted;
  else await sleep(RETRY);
  isFetching = false;
  catchUp();
}
