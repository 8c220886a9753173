// Keeps the #race element true to the server: a race's page, or the strip above a board.

import "../../cardsite/old_browsers.js";
import { Socket } from "../../games/socket.js";

const POLL = 3000;
const HURRY = 30;

const race = () => document.getElementById("race");
const newsIn = (part) => [...part.querySelectorAll("[data-news]")].map((line) => line.textContent);

/** @param {(part: HTMLElement, news: string[]) => void} onChange Called with each new #race. */
export function follow(onChange) {
  let endsAt;
  let lookedAt = Date.now();
  let isLooking = false;
  let isBehind = false;

  async function look() {
    isBehind = isLooking;
    if (isLooking) return;
    isLooking = true;
    lookedAt = Date.now();
    const part = await fetched(race().dataset.source);
    isLooking = false;
    if (part) show(part);
    if (isBehind) look();
  }

  function show(part) {
    const old = race();
    if (part.dataset.race !== old.dataset.race) return location.replace(part.dataset.race);
    const isSame = ["stamp", "offers"].every((name) => part.dataset[name] === old.dataset[name]);
    wind(part);
    if (isSame) return [...part.querySelectorAll(".track li")].map(progressIn).forEach(advance);
    const focused = old.contains(document.activeElement) && document.activeElement.value;
    old.replaceWith(part);
    [...part.querySelectorAll("button, input")].find(({ value }) => value === focused)?.focus();
    tick();
    const told = newsIn(old);
    onChange(part, newsIn(part).filter((line) => !told.includes(line)));
  }

  function wind(part) {
    endsAt = Date.now() + 1000 * part.querySelector("[data-left]")?.dataset.left;
  }

  function tick() {
    const dial = race().querySelector("[data-left]");
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    if (dial) showTime(dial, left);
    const usual = socket.isOpen ? 1000 * (race().dataset.lookAgain ?? Infinity) : POLL;
    if (!isLooking && Date.now() - lookedAt > (left === 0 ? 700 : usual)) look();
  }

  const socket = new Socket(`${race().dataset.race}socket/`, {
    message({ progress, changed, stamp }) {
      progress?.forEach(advance);
      if (changed || stamp > Number(race().dataset.stamp)) look();
    },
    gone: () => location.reload(),
  });
  wind(race());
  setInterval(tick, 200);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("pageshow", ({ persisted }) => persisted && look());
}

/** @returns {Promise<HTMLElement | undefined>} Nothing, if the answer is lost or is not a race. */
async function fetched(url) {
  try {
    const answer = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(8000) });
    const { content } = Object.assign(document.createElement("template"), { innerHTML: await answer.text() });
    return content.querySelector("#race[data-stamp]") ?? undefined;
  } catch {
    return undefined;
  }
}

function progressIn(row) {
  const count = (name) => row.querySelector(`[data-${name}]`)?.textContent;
  return { lane: row.dataset.lane, home: count("home"), down: count("down") };
}

function advance({ lane, home, down }) {
  const row = race().querySelector(`.track [data-lane="${lane}"]`);
  if (!row) return;
  row.querySelector("progress").value = home;
  row.querySelector("[data-home]").textContent = home;
  row.querySelector("[data-down]")?.replaceChildren(down);
}

function showTime(dial, seconds) {
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const shown = "inSeconds" in dial.dataset ? String(Math.max(1, seconds)) : clock;
  if (dial.textContent !== shown) dial.textContent = shown;
  dial.classList.toggle("hurry", seconds <= HURRY);
}
