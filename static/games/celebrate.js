// A win: the whole pack goes up like a fountain.

import { ghost, prefersStillness } from "./motion.js";
import { drawFace } from "./page.js";
import { play } from "./sound.js";

const STEPS = 16;

/** @param {DOMRect[]} sources Where each suit leaps from, one to four of them. */
export function celebrate(sources) {
  play("win");
  if (prefersStillness()) return;
  [..."KQJT98765432A"].forEach((rank, round) => {
    [..."SHCD"].forEach((suit, index) => {
      const source = sources[index % sources.length];
      setTimeout(() => toss(rank + suit, source), 170 * round + 40 * index);
    });
  });
}

function toss(code, { x, y, width }) {
  const card = ghost(drawFace(code), width);
  const across = innerWidth * Math.random() - x - width / 2;
  const drop = innerHeight + width - y;
  const leap = (0.3 + Math.random()) * (y + innerHeight / 5) * 2.2;
  const spin = 720 * (Math.random() - 0.5);
  const frames = Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const down = (drop + leap) * t * t - leap * t;
    return { transform: `translate(${x + across * t}px, ${y + down}px) rotate(${spin * t}deg)` };
  });
  card.animate(frames, 1700).onfinish = () => card.remove();
}
