// Says where cards come from when they appear, and in what order several of them leave.

import { corner } from "../games/motion.js";
import { board } from "../games/page.js";
import { allPiles, pileCalled, pileOf } from "./piles.js";

const BETWEEN_CARDS = 75;

/** The moves that made this board: "W:4C>F" is {from: "W", move: "4C>F"}. */
export function steps() {
  const listed = board().dataset.steps.split(" ").filter(Boolean);
  return listed.map((step) => ({ from: step[0], move: step.slice(2) }));
}

/** How long the automatic moves on this board take to fly. */
export const flyingTime = () => BETWEEN_CARDS * sentHome().length;

/** Until the server answers, the only new cards are those drawn face down. Give this to `animate`. */
export const drawing = (card, isNew) => (isNew && !card.dataset.card ? { from: corner(pileCalled("S")) } : undefined);

/**
 * Call this before a new board is shown, and give `animate` what it returns.
 * @param {number} [answered] The wish whose face-down cards are about to get faces.
 */
export function entrances(answered) {
  const tops = new Map(allPiles().map((pile) => [pile.dataset.pile, corner(pile.lastElementChild ?? pile)]));
  const drawn = [...board().querySelectorAll(`[data-key^="drawn-${answered}-"]`)].map(corner);

  return (card, isNew) => {
    if (!card.dataset.card) return drawing(card, isNew);
    const home = sentHome();
    const turn = home.findIndex(({ move }) => move === `${card.dataset.card}>F`);
    const delay = BETWEEN_CARDS * Math.max(turn, 0);
    if (!isNew) return { delay };
    const step = steps().find(({ move }) => move.startsWith(`${card.dataset.card}>`));
    if (step) return { from: tops.get(step.from), delay };
    if (pileOf(card).dataset.pile !== "W") return { flip: true };
    return steps().some(({ move }) => move === "draw") ? { from: drawn.shift(), flip: true } : undefined;
  };
}

/** Deal a new game out from the stock, a column at a time. */
export function dealing() {
  const from = corner(pileCalled("S"));
  return (card) => (card.closest(".column") ? { from, delay: 45 * pileOf(card).dataset.pile } : undefined);
}

const sentHome = () => steps().filter(({ move }) => move.endsWith(">F"));
