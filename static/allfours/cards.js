// How cards travel at the table: from the dealer, to the trick, and away with its winner.

import { corner, FLIGHT, ghost, prefersStillness } from "../games/motion.js";
import { board } from "../games/page.js";

const seat = (side) => board().querySelector(`.seat[data-side="${side}"]`);

/** Call this before a swap, and give `animate` what it returns. */
export function entrances() {
  const deal = () => `${board().dataset.game} ${board().dataset.deals}`;
  const before = deal();
  let dealt = 0;
  return (card, isNew) => {
    const isFresh = isNew || deal() !== before;
    if (!isFresh || !board().dataset.game) return undefined;
    const side = card.parentElement.dataset.from;
    if (side) return { from: corner(seat(side)) };
    const from = corner(board().querySelector(".seat.dealer"));
    return card.closest(".kicks") ? { from, flip: true } : { from, delay: 40 * dealt++ };
  };
}

/** Call this before a swap, and what it returns after: a finished trick goes to its winner. */
export function gathering() {
  const winner = board().dataset.phase === "gather" && board().querySelector(".trick .winning");
  if (!winner || prefersStillness()) return () => {};
  const played = [...board().querySelectorAll(".trick .face")];
  const faces = played.map((face) => face.cloneNode(true));
  const places = played.map((face) => face.getBoundingClientRect());
  const to = seat(winner.dataset.from).getBoundingClientRect();

  return () => {
    if (board().dataset.phase === "gather") return;
    faces.forEach((face, index) => {
      const { x, y, width, height } = places[index];
      const card = ghost(face, width);
      const [endX, endY] = [to.x + (to.width - width) / 2, to.y + (to.height - height) / 2];
      const frames = [
        { transform: `translate(${x}px, ${y}px)` },
        { transform: `translate(${endX}px, ${endY}px) scale(0.3)`, opacity: 0 },
      ];
      card.animate(frames, { duration: 1.8 * FLIGHT, easing: "ease-in" }).onfinish = () => card.remove();
    });
  };
}
