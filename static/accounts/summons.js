// Keeps "Your match is ready" true. The server draws it, and a socket says when to ask again.

const WITHOUT_A_SOCKET = 15_000;

const area = document.getElementById("summons");
let asked = 0;
let isLive = false;
let mayHaveMissed = false;

/** @param {string} [table] The address of the table that the news is of. */
export async function fetchSummons(table) {
  if (!area || table === location.pathname) return;
  const turn = ++asked;
  const html = await fetchPart(area.dataset.from);
  if (turn !== asked) return;
  mayHaveMissed = html === undefined;
  if (mayHaveMissed) return;
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html.trim() }).content;
  // Drawing it again would announce it again, and could swallow a tap.
  if (gist(fresh) !== gist(area)) area.replaceChildren(fresh);
  document.dispatchEvent(new Event("summons-changed"));
}

/** @returns {Promise<string | undefined>} Nothing unless the site answered. */
export const fetchPart = (url) =>
  fetch(url).then((answer) => (answer.ok && !answer.redirected ? answer.text() : undefined)).catch(() => {});

/** @param {boolean} isOpen Whether the page's socket is. */
export function followSocket(isOpen) {
  isLive = isOpen;
  if (!isOpen) mayHaveMissed = true;
  else if (mayHaveMissed) fetchSummons();
}

const gist = (part) => [part.querySelector("form")?.getAttribute("action"), part.textContent.trim()].join();

setInterval(() => (mayHaveMissed || !isLive) && !document.hidden && fetchSummons(), WITHOUT_A_SOCKET);
