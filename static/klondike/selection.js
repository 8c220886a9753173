// Taps, and the card that is picked up while its place is being chosen.

import { announce, preference, word } from "../games/page.js";
import { canPickUp, cardCalled, lightPlacesFor, pileOf, placesFor, runFrom } from "./piles.js";
import { changes, isBusy, wish } from "./queue.js";
import { canPlay } from "./wishes.js";

/** @type {string | undefined} */
let selected;

changes.addEventListener("swap", () => {
  const card = selected && cardCalled(selected);
  if (selected) select(card && canPickUp(card) ? selected : undefined);
});

/** @param {string} [code] The card to pick up; with none, let go. */
export function select(code) {
  selected = code;
  for (const card of document.querySelectorAll(".card.selected")) {
    card.classList.remove("selected");
    card.removeAttribute("aria-pressed");
  }
  lightPlacesFor(code);
  if (!code) return;
  runFrom(cardCalled(code)).forEach((card) => card.classList.add("selected"));
  cardCalled(code).setAttribute("aria-pressed", "true");
}

export function letGo() {
  if (selected) announce(word("putDown"));
  select();
}

/**
 * A tap, a click or a key on something in a pile.
 * @param {Element} target
 * @param {"move" | "select"} [intent] What to do with a card; by default, what the player has set.
 */
export function activate(target, intent = preference("tap")) {
  const pile = pileOf(target)?.dataset.pile;
  const card = target.closest("[data-card]");
  const code = card && canPickUp(card) ? card.dataset.card : undefined;
  const held = selected;
  const heldFrom = held && pileOf(cardCalled(held)).dataset.pile;
  if (!canPlay()) return;
  if (held && held === code && (intent === "select" || pile === "F")) return letGo();
  select();

  if (pile === "S") return wish({ kind: "stock" });
  if (held && held === code) return wish({ kind: "tap", card: code, from: pile });
  if (held && pile && pile !== "W" && pile !== heldFrom) {
    // A tap on a card that the held one cannot go on means "this one instead".
    const isPlace = placesFor(held).includes(pile) || isBusy() || !code || !placesFor(code).length;
    if (isPlace) return wish({ kind: "drop", card: held, from: heldFrom, onto: [pile] });
  }
  if (!code) return;
  if (intent === "select" || held || pile === "F") {
    select(code);
    announce(word("pickedUp"));
  } else {
    wish({ kind: "tap", card: code, from: pile });
  }
}
