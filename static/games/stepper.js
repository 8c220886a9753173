// Steps through a finished game with a slider, buttons and keys. The server draws each frame.

import { openSheets } from "../cardsite/sheets.js";
import { animate } from "./motion.js";
import { announce, board, game, swap } from "./page.js";
import { insist } from "./server.js";

const form = document.getElementById("stepper");
const slider = form.querySelector("[type=range]");
const playButton = form.querySelector('[data-step="play"]');

/**
 * @param {{pause: number, shown?: () => void, entrances?: () => any}} options
 *   `pause` is the milliseconds between frames when playing through.
 */
export function startStepper({ pause, shown, entrances }) {
  let isFetching = false;
  let timer;

  const query = () => `${new URLSearchParams(new FormData(form))}`;
  const isPlaying = () => playButton.ariaPressed === "true";
  let drawn = query();

  /** Fetch until the board shows what the slider says, however fast that is moved. */
  async function catchUp() {
    if (isFetching) return;
    isFetching = true;
    while (drawn !== query()) {
      const wanted = query();
      const frame = await insist(undefined, { url: `${game.dataset.url}?${wanted}` });
      if (!frame) {
        slider.value = board().dataset.at;
        form.elements.branch.value = new URLSearchParams(drawn).get("branch");
        play(false);
        break;
      }
      animate(() => swap(frame.html), entrances?.());
      if ("working" in board().dataset) await new Promise((wake) => setTimeout(wake, 300));
      else drawn = wanted;
      slider.max = board().dataset.last;
      shown?.();
    }
    isFetching = false;
    history.replaceState(null, "", `?${drawn}`);
    const caption = board().querySelector(".caption, .status").innerText;
    slider.ariaValueText = caption;
    if (document.activeElement !== slider) announce(caption);
    clearTimeout(timer);
    if (isPlaying() && drawn === query() && slider.value !== slider.max) timer = setTimeout(steps.next, pause);
    else playButton.ariaPressed = "false";
  }

  function goTo(at) {
    slider.value = at;
    catchUp();
  }

  function play(on) {
    playButton.ariaPressed = String(on);
    clearTimeout(timer);
  }

  const steps = {
    first: () => goTo(0),
    previous: () => goTo(slider.valueAsNumber - 1),
    next: () => goTo(slider.valueAsNumber + 1),
    last: () => goTo(slider.max),
  };

  function command(name) {
    play(name === "play" && !isPlaying());
    if (name !== "play") steps[name]();
    else if (isPlaying()) (slider.value === slider.max ? steps.first : steps.next)();
  }

  slider.addEventListener("input", () => {
    play(false);
    catchUp();
  });

  game.addEventListener("click", (event) => {
    const control = event.target.closest("[data-step], [data-go]");
    if (!control) return;
    event.preventDefault();
    if (control.dataset.step) return command(control.dataset.step);
    const wanted = new URL(control.href).searchParams;
    form.elements.branch.value = wanted.get("branch") ?? "";
    slider.max = Math.max(slider.max, wanted.get("at"));
    play(control.dataset.go === "play");
    goTo(wanted.get("at"));
  });

  document.addEventListener("keydown", (event) => {
    const name = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", " ": "play" }[event.key];
    const isTaken = event.target === slider ? name !== "play" : name === "play" && event.target.closest("a, button");
    if (!name || isTaken || event.altKey || openSheets().length) return;
    event.preventDefault();
    command(name);
  });

  shown?.();
}
