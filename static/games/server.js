// Asks the server for a board over HTTP, for as long as it takes.

import { explainOutage, game, showOffline, sleep, toast } from "./page.js";

const LONGEST_WAIT = 3000;

// Read at each request: logging in from another tab changes it.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) detail.headers["X-CSRFToken"] = token;
});

/**
 * One try.
 * @param {Record<string, string>} [values] To post; with none, the board is only fetched.
 * @returns {Promise<XMLHttpRequest | undefined>} Undefined if the server was not reached.
 */
export async function ask(values, url = game.dataset.url) {
  // htmx runs one request at a time for each element, so each gets its own.
  const source = game.appendChild(document.createElement("template"));
  let answer;
  try {
    const handler = (_, { xhr }) => (answer = xhr);
    await htmx.ajax(values ? "POST" : "GET", url, { source, values, handler });
  } catch {
    // No connection, or no answer in time.
  }
  source.remove();
  const isExplained = answer?.status === 503 && answer.getResponseHeader("Content-Type")?.startsWith("text/plain");
  explainOutage(isExplained ? answer.responseText : "");
  return answer && answer.status < 500 ? answer : undefined;
}

/**
 * Try until the server answers. A move carries its version, so it cannot be made twice.
 * @param {Record<string, string>} [values]
 * @returns {Promise<string | undefined>} The board, unless the answer was something else.
 */
export async function insist(values, url) {
  for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
    const answer = await ask(values, url);
    showOffline(!answer);
    if (answer) return boardIn(answer);
    await sleep(wait);
  }
}

/** @param {XMLHttpRequest} answer */
export function boardIn(answer) {
  const elsewhere = answer.getResponseHeader("HX-Redirect");
  if (elsewhere) location.assign(elsewhere);
  else if (answer.getResponseHeader("Content-Type").startsWith("text/html")) return answer.responseText;
  else toast(answer.responseText);
}
