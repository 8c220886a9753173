// Asks the server over HTTP, once or for as long as it takes.

import { token } from "../cardsite/token.js";
import { boardIn, complaintAbout, reasonIn } from "./answers.js";
import { explainOutage, game, showOffline, sleep, toast } from "./page.js";

const PATIENCE = 8000;
const LONGEST_WAIT = 3000;
// An outage ends, but an error in the server may come back for ever.
const MOST_ERRORS = 4;

/**
 * One try.
 * @param {Record<string, string>} [values] To post; with none, the address is only fetched.
 * @returns {Promise<import("./answers.js").Answer | undefined>} Undefined if the site was not reached, or is down.
 */
export async function ask(values, url = game.dataset.url) {
  let answer;
  try {
    const response = await fetch(url, {
      method: values ? "POST" : "GET",
      body: values && new URLSearchParams(values),
      headers: { "HX-Request": "true", "X-CSRFToken": token() ?? "" },
      signal: AbortSignal.timeout(PATIENCE),
    });
    answer = { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    // No connection, or no answer in time.
  }
  explainOutage(answer?.status === 503 ? reasonIn(answer) : "");
  return answer?.status <= 500 ? answer : undefined;
}

/**
 * Try until the server answers, and tell the player of anything that goes wrong.
 * A move carries its version, so it cannot be made twice.
 * @template T
 * @param {Record<string, string>} [values]
 * @param {{url?: string, read?: (html: string) => T | undefined, isWanted?: () => boolean}} [options]
 *   `read` finds what was asked for in an answer: any board of this game, unless it is given.
 * @returns {Promise<T | undefined>}
 */
export async function insist(values, { url, read = boardIn, isWanted = () => true } = {}) {
  let answer;
  for (let wait = 250, errors = 0; isWanted(); wait = Math.min(2 * wait, LONGEST_WAIT)) {
    answer = await ask(values, url);
    if (answer && (answer.status < 500 || ++errors === MOST_ERRORS)) break;
    showOffline(true);
    await sleep(wait);
  }
  showOffline(false);
  const found = read(answer?.text);
  const elsewhere = answer?.headers.get("HX-Redirect");
  if (elsewhere) location.assign(elsewhere);
  else if (!found && isWanted()) toast(complaintAbout(answer));
  return found;
}
