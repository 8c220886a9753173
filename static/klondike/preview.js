// Shows a move on the page before the server has answered. The next board settles it.

import { drawFace } from "../games/page.js";
import { cardCalled, countOf, pileCalled, pileOf, runFrom } from "./piles.js";
import { showWhatIsUnder } from "./waste.js";

/**
 * @param {string} move "draw", "recycle", or a card and any pile, as in "4C>3" or "4C>W".
 * @param {number} id Tells apart the face-down cards of several draws.
 */
export function preview(move, id) {
  if (move === "draw") return draw(id);
  if (move === "recycle") return recycle();
  const [code, to] = move.split(">");
  const card = cardCalled(code);
  if (!card) return;
  const cards = runFrom(card);
  const [source, target] = [pileOf(card), pileCalled(to, code)];
  source.dataset.touched = target.dataset.touched = "";
  addTo(source, -cards.length);
  addTo(target, cards.length);
  if (to === "S") cards.forEach((each) => each.classList.add("returning"));
  target.append(...cards);
  showWhatIsUnder();
}

/** What a tap on the stock would do to the piles as they now look. */
export function likelyStockMove() {
  const stock = pileCalled("S");
  if (countOf(stock)) return "draw";
  return countOf(pileCalled("W")) && stock.dataset.passes !== "0" ? "recycle" : undefined;
}

function draw(id) {
  const [stock, waste] = [pileCalled("S"), pileCalled("W")];
  const drawn = Math.min(stock.dataset.draw, countOf(stock));
  addTo(stock, -drawn);
  addTo(waste, drawn);
  waste.dataset.touched = "";
  for (let n = 0; n < Math.min(drawn, waste.dataset.fan); n++) {
    const back = waste.appendChild(document.createElement("span"));
    back.className = "card down";
    back.dataset.key = `drawn-${id}-${n}`;
    back.append(drawFace("back"));
  }
  stock.toggleAttribute("data-spent", !likelyStockMove());
}

function recycle() {
  const [stock, waste] = [pileCalled("S"), pileCalled("W")];
  const turned = countOf(waste);
  addTo(stock, turned);
  addTo(waste, -turned);
  if (stock.dataset.passes) stock.dataset.passes -= 1;
  const top = waste.lastElementChild;
  waste.replaceChildren();
  // The top card is seen going back, where `animate` knows it.
  if (top?.matches("[data-card], [data-key]")) {
    top.classList.add("returning");
    stock.append(top);
  }
}

function addTo(pile, cards) {
  if (!("count" in pile.dataset)) return;
  pile.dataset.count = countOf(pile) + cards;
  pile.querySelector(".count")?.replaceChildren(pile.dataset.count);
}
