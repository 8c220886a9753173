// Makes a double tap one request.
//
// The answer to the first half is often on the page before the second half lands, with
// another button under the finger. So the whole board rests for a moment.

import { board, game, sleep } from "../games/page.js";

const DOUBLE_TAP = 400;

const underWay = new Set();
let resting = 0;

/** Send what a button asks, unless it is the second half of a double tap. */
export async function once(button, send) {
  const request = `${button.name}=${button.value}`;
  if (underWay.has(request) || (resting && board().contains(button))) return;
  underWay.add(request);
  await Promise.all([send(), button.form === board() ? rest() : sleep(DOUBLE_TAP)]);
  underWay.delete(request);
}

/** Each new board needs this. */
export function markRest() {
  if (resting) board().setAttribute("aria-disabled", "true");
  else board().removeAttribute("aria-disabled");
}

async function rest() {
  resting += 1;
  markRest();
  await sleep(DOUBLE_TAP);
  resting -= 1;
  markRest();
}

game.addEventListener("click", ignoreSecondTap, { capture: true });

function ignoreSecondTap(event) {
  if (!(resting && event.detail && board().contains(event.target))) return;
  event.preventDefault();
  event.stopPropagation();
}
