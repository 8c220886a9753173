// Points at a move on the board: a hint, or the move that comes next in a review.

import { board } from "../games/page.js";
import { cardCalled, pileCalled, runFrom } from "./piles.js";

/** @param {string} [move] With none, stop pointing. */
export function pointAt(move) {
  for (const old of board().querySelectorAll(".hinted, .hinted-to")) old.classList.remove("hinted", "hinted-to");
  if (!move) return;
  const [code, to] = move.split(">");
  if (!to) return pileCalled("S").querySelector(".place").classList.add("hinted");
  runFrom(cardCalled(code)).forEach((card) => card.classList.add("hinted"));
  pileCalled(to, code).classList.add("hinted-to");
}
