// Tells the player what a new board means: aloud, in the tab's title, and to a screen reader.

import { celebrate } from "../games/celebrate.js";
import { announce, board, word } from "../games/page.js";
import { play } from "../games/sound.js";

const SOUNDS = { deal: "card", kick: "card", play: "card", high: "point", low: "point", jack: "point", game: "point", "hang-jack": "point" };
const title = document.title;

const story = () => [...board().querySelectorAll(".story li")];
const isMyTurn = () => "myTurn" in board().dataset;

let told = story().at(-1)?.value ?? -1;
let gameId = board().dataset.game;
let prompted = board().querySelector(".prompt").textContent;

export function markTitle() {
  document.title = isMyTurn() ? `● ${word("yourTurn")} · ${title}` : title;
}

export function tellNews() {
  const isAnotherGame = gameId !== board().dataset.game;
  if (isAnotherGame) told = -1;
  gameId = board().dataset.game;
  const events = story().filter((event) => event.value > told);
  told = events.at(-1)?.value ?? told;
  events.forEach((event) => announce(event.textContent));

  const prompt = board().querySelector(".prompt").textContent;
  const isProse = board().matches(".waiting, .shut, :has(.coach)");
  if ((isMyTurn() && events.length) || (isProse && prompt !== prompted)) announce(prompt);
  prompted = prompt;
  markTitle();

  if (!events.length) return;
  new Set(events.map((event) => SOUNDS[event.dataset.kind])).forEach((sound) => sound && play(sound));
  if (isMyTurn()) play("turn");
  if (board().querySelector(".hang-jack-banner")) play("hang");
  if ("won" in board().dataset) {
    const width = Math.min(innerWidth / 6, 110);
    celebrate([new DOMRect((innerWidth - width) / 2, innerHeight - width, width, width)]);
  }
}
