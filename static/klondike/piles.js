// Finds things on the Klondike board.

import { board, moveButtons } from "../games/page.js";

/** @param {string} code @returns {HTMLElement | null} */
export const cardCalled = (code) => board().querySelector(`.pile [data-card="${code}"]`);

/** @param {Element} element @returns {HTMLElement | null} */
export const pileOf = (element) => element.closest(".pile");

export const allPiles = () => [...board().querySelectorAll(".pile")];

/** @param {string} name "S", "W", "F" or a column. @param {string} [code] Picks the foundation. */
export function pileCalled(name, code) {
  const suit = name === "F" && code ? `[data-suit="${code[1]}"]` : "";
  return board().querySelector(`[data-pile="${name}"]${suit}`);
}

/** @param {HTMLElement} pile The stock or the waste. */
export const countOf = (pile) => Number(pile.dataset.count);

/** A card and those that lie on it. @param {HTMLElement} card */
export function runFrom(card) {
  const cards = [...card.parentElement.children];
  return cards.slice(cards.indexOf(card));
}

/** What a player can reach in a pile, bottom first. @param {HTMLElement} pile */
export function handlesOf(pile) {
  const cards = [...pile.querySelectorAll("[data-card]")];
  if (pile.dataset.pile === "W") return cards.filter((card) => !card.nextElementSibling);
  if (pile.dataset.pile === "S") return [pile.querySelector(".place")];
  if (!cards.length) return pile.matches(".column:has(.down)") ? [] : [pile.querySelector(".place")];
  return pile.dataset.pile === "F" ? cards.slice(-1) : cards;
}

/** @param {HTMLElement} card */
export const canPickUp = (card) => "card" in card.dataset && handlesOf(pileOf(card)).includes(card);

/** @param {string} move */
export const buttonFor = (move) => moveButtons().find((button) => button.value === move);

/** The names of the piles that the board says this card may go to. @param {string} code */
export function placesFor(code) {
  const moves = moveButtons().map((button) => button.value);
  return moves.filter((move) => move.startsWith(`${code}>`)).map((move) => move.at(-1));
}

/** The move that a tap on this card makes. @param {string} code @returns {string | undefined} */
export const bestMoveFor = (code) => board().querySelector(`[data-best][value^="${code}>"]`)?.value;

/** Light the places where a card may go; with no card, put the lights out. @param {string} [code] */
export function lightPlacesFor(code) {
  const lit = code ? placesFor(code).map((name) => pileCalled(name, code)) : [];
  allPiles().forEach((pile) => pile.classList.toggle("lit", lit.includes(pile)));
}
