// A wish is something that the player asked for. It becomes a move only when its turn
// comes, against the board as it then is, because earlier moves may still be on their way.

import { board } from "../games/page.js";
import { bestMoveFor, buttonFor, cardCalled, pileCalled, pileOf, placesFor } from "./piles.js";
import { likelyStockMove } from "./preview.js";

/**
 * @typedef {object} Wish
 * @property {"stock" | "tap" | "drop" | "exact" | "finish"} kind
 * @property {string} [card]
 * @property {string} [from] The pile that the card was in, as the player saw it.
 * @property {string[]} [onto] For a drop: the piles under it, most overlapped first.
 * @property {string} [move] For "exact".
 * @property {boolean} [agrees] For an undo: the player will have the game marked as assisted.
 */

/**
 * What to send for a wish, judged on a board that the server has settled.
 * An illegal drop is sent too: the answer is the reason to show.
 * @param {Wish} wish @returns {string | undefined}
 */
export function moveFor(wish) {
  if (wish.kind === "stock") return pileCalled("S").querySelector("[name=move]")?.value ?? spent();
  if (wish.kind === "exact") return isHistory(wish) && !buttonFor(wish.move) ? undefined : wish.move;
  if (wish.kind === "finish") return "finish";
  if (hasGoneHome(wish)) return undefined;
  if (wish.kind === "tap") return bestMoveFor(wish.card);
  const legal = placesFor(wish.card);
  return `${wish.card}>${wish.onto.find((pile) => legal.includes(pile)) ?? wish.onto[0]}`;
}

/** What to show for a move that is about to be sent. @param {string} move */
export function pictureOf(move) {
  const button = buttonFor(move);
  return button && (button.dataset.shows ?? move);
}

/**
 * What to show for a wish that is waiting behind others, if there is a fair guess.
 * @param {Wish} wish @returns {string | undefined}
 */
export function guessFor(wish) {
  if (wish.kind === "stock") return likelyStockMove();
  if (wish.kind === "finish" || isHistory(wish) || hasGoneHome(wish)) return undefined;
  if (wish.kind === "exact") return wish.move;
  const move = moveFor(wish);
  if (wish.kind === "drop") return move;
  // A tap's best place may have changed if that column has, or the card's foundation.
  const isInDoubt = (name) => "touched" in pileCalled(name, wish.card).dataset;
  return move && (move.endsWith("F") || ![move.at(-1), "F"].some(isInDoubt)) ? move : undefined;
}

/** Whether automatic play took the card while this wish was waiting. @param {Wish} wish */
export function hasGoneHome({ card, from }) {
  const element = card && cardCalled(card);
  return Boolean(element) && from !== "F" && pileOf(element).dataset.pile === "F";
}

export const canPlay = () => !("over" in board().dataset) && !board().querySelector(".watching");

const isHistory = (wish) => wish.move === "undo" || wish.move === "redo";

// The server words the reason: an empty waste, or no pass left.
const spent = () => "recycle";
