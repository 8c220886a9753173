// Keeps the #event element true to the server. The socket only says that it is behind.

import { showLocalTimes } from "../cardsite/times.js";
import { patch } from "../games/page.js";
import { fetchSummons, followSocket } from "../accounts/summons.js";
import { Socket } from "../games/socket.js";

const HEARTBEAT = 10_000;
const POLL = 5000;
const LEAST_GAP = 1000;
/** Seconds. Some things change with the time alone, such as when check-in opens. */
const LOOK_AGAIN = 120;

const event = () => document.getElementById("event");

/**
 * @param {{notice?: (notice: object) => void}} on
 * @returns {(url?: string) => Promise<boolean>} Fetches now, from a new address if given one.
 */
export function follow(on = {}) {
  let source = event().dataset.source;
  let chalks = {};
  let summoned;
  let timer;
  let asked = 0;
  let askedAt = Date.now();
  let shownAt = askedAt;

  async function look(url = source, isPoll = false) {
    clearTimeout(timer);
    timer = undefined;
    askedAt = Date.now();
    source = url;
    const turn = ++asked;
    const part = await fetched(url, isPoll ? { "X-Revision": event().dataset.revision } : {});
    if (turn !== asked) return true;
    if (!part) return false;
    // A patch would give it the focus every time.
    part.querySelectorAll("[autofocus]").forEach((control) => control.removeAttribute("autofocus"));
    showLocalTimes(part);
    showChalks(part);
    keepTyping(part);
    patch(event(), part.outerHTML);
    shownAt = Date.now();
    socket.send({ ping: true });
    return true;
  }

  function lookSoon(spread) {
    if (document.hidden) return;
    timer ??= setTimeout(look, Math.max(0, askedAt + LEAST_GAP - Date.now()) + spread * (0.5 + Math.random()));
  }

  function showChalks(part) {
    for (const place of part.querySelectorAll("[data-chalks]")) {
      const [home, away] = chalks[place.dataset.chalks] ?? [];
      const score = document.dir === "rtl" ? `${away}–${home}` : `${home}–${away}`;
      place.textContent = home === undefined ? "" : score;
    }
  }

  const socket = new Socket(`${event().dataset.address}socket/`, {
    message(news) {
      if (news.revision > Number(event().dataset.revision)) lookSoon(news.spread);
      else if (news.revision && !news.pong) socket.send({ ping: true });
      chalks = news.chalks ?? chalks;
      if (news.chalks) showChalks(event());
      if (news.summons) fetchSummons(news.summons);
      if (news.notice) on.notice?.(news.notice);
      // A player's own news does not wait its turn among the watchers.
      if (news.notice || (news.summons && news.summons !== summoned)) look();
      summoned = news.summons ?? summoned;
    },
    state: followSocket,
  }, HEARTBEAT);

  setInterval(() => {
    if (document.hidden || timer || Date.now() - askedAt < POLL) return;
    if (Date.now() - shownAt > 1000 * (event().dataset.lookAgain ?? LOOK_AGAIN)) look();
    else if (!socket.isOpen) look(source, true);
  }, 1000);
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("pageshow", ({ persisted }) => persisted && look());
  return (url) => look(url);
}

/** A refused form is sent back filled in, and a patch would empty it if the two pages differed. */
function keepTyping(part) {
  for (const fresh of part.querySelectorAll("input[id]:not([type]), input[id][type=text]")) {
    const shown = document.getElementById(fresh.id);
    if (shown?.hasAttribute("value") && !fresh.defaultValue) fresh.defaultValue = shown.defaultValue;
  }
}

/** @returns {Promise<HTMLElement | undefined>} Nothing, if the answer is lost, empty or not an event. */
async function fetched(url, headers) {
  try {
    const answer = await fetch(url, { headers: { "HX-Request": "true", ...headers }, signal: AbortSignal.timeout(8000) });
    const { content } = Object.assign(document.createElement("template"), { innerHTML: await answer.text() });
    return content.querySelector("#event[data-revision]") ?? undefined;
  } catch {
    return undefined;
  }
}
