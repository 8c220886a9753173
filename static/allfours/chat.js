// The table's chat. It lies outside the board, and only its list of lines is ever redrawn.

import { complaintAbout, partIn } from "../games/answers.js";
import { announce, game, toast } from "../games/page.js";
import { ask } from "../games/server.js";
import { once } from "./taps.js";

const RETRY = 3000;

const panel = document.getElementById("chat");
const list = panel?.querySelector(".lines");
const opener = document.getElementById("open-chat");
const url = `${game.dataset.url}chat/`;

let requests = 0;
let drawn = 0;
let retry;

/** @param {Record<string, string>} [values] To post. @returns {Promise<boolean>} Whether all went well. */
export async function fetchChat(values) {
  if (!panel) return false;
  const request = ++requests;
  const answer = await ask(values, url);
  const fragment = partIn(answer?.text, "ol.lines");
  clearTimeout(retry);
  if (!fragment) {
    if (values) tell(complaintAbout(answer));
    // No second cue comes for a line that was missed. A 403 is a table that allows no listeners.
    if (answer?.status !== 403) retry = setTimeout(() => fetchChat(), RETRY);
    return false;
  }
  if (values) tell(fragment.querySelector(".notice")?.textContent);
  if (request > drawn) draw([...fragment.querySelectorAll("[data-line]")], drawn > 0);
  drawn = Math.max(drawn, request);
  return answer.status === 200;
}

/** Lines that are already there stay as they are, with their focus and any open menu. */
function draw(lines, isNews) {
  const wanted = new Set(lines.map((line) => line.dataset.line));
  const shown = new Set([...list.children].map((line) => line.dataset.line));
  [...list.children].forEach((line) => wanted.has(line.dataset.line) || line.remove());
  const fresh = lines.filter((line) => !shown.has(line.dataset.line));
  if (!fresh.length) return;
  list.append(...fresh);
  list.scrollTop = list.scrollHeight;
  const heard = fresh.filter((line) => !line.matches(".mine")).map((line) => line.firstElementChild.textContent);
  if (!isNews || !heard.length) return;
  if (panel.getClientRects().length) return heard.forEach(announce);
  opener.dataset.unread = "";
  toast(heard.at(-1));
}

function tell(text) {
  panel.querySelector(".notice")?.remove();
  if (text) list.after(Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: text }));
}

panel?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (name) return once(event.submitter, () => fetchChat({ [name]: value }));
  const field = event.target.elements.text;
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  // A line that was refused comes back, to be sent later.
  if (!(await fetchChat({ text }))) field.value ||= text;
});

panel?.addEventListener("opened", () => {
  delete opener.dataset.unread;
  list.scrollTop = list.scrollHeight;
});
