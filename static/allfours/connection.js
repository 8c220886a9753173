// Keeps the table current: by socket while there is one, and by asking when there is not.

import { showNotice } from "../accounts/notices.js";
import { game, showOffline, sleep, toast } from "../games/page.js";
import { ask, boardIn, insist } from "../games/server.js";
import { Socket } from "../games/socket.js";
import { fetchChat } from "./chat.js";
import { setServerTime } from "./clock.js";

const POLL = 1500;
const SOCKET_PATIENCE = 2500;

/** @param {(html: string) => void} show Called with every board that arrives, in any order. */
export function connect(show) {
  let boards = 0;
  const receive = (html) => {
    boards += 1;
    if (html) show(html);
  };
  const socket = new Socket(`${game.dataset.url}socket/`, {
    message: ({ board, error, notice, chat, away, now }) => {
      if (board) receive(board);
      if (error) toast(error);
      if (notice) showNotice(notice);
      if (chat) fetchChat();
      if (away) game.dataset.away = away.join(" ");
      if (now) setServerTime(now);
    },
    state: (isOpen) => {
      game.toggleAttribute("data-live", isOpen);
      if (!isOpen) return;
      showConnection("live");
      fetchChat();
    },
    gone: () => location.reload(),
  });

  (async () => {
    for (let polls = 0; ; polls++) {
      await sleep(POLL);
      if (socket.isOpen) continue;
      const answer = await ask();
      showConnection(socket.isOpen ? "live" : answer ? "slow" : "none");
      if (answer?.status === 404) location.reload();
      if (answer?.status !== 200) continue;
      show(boardIn(answer));
      game.dataset.away = answer.getResponseHeader("Away");
      if (polls % 2 === 0) fetchChat();
    }
  })();

  return {
    /** If the socket brings no answer the form is posted too; its version keeps it one move. */
    async move(values) {
      const before = boards;
      if (socket.send(values)) await sleep(SOCKET_PATIENCE);
      if (boards === before) receive(await insist(values));
    },

    async request(values) {
      show(await insist(values, `${game.dataset.url}seats/`));
    },
  };
}

/** @param {"live" | "slow" | "none"} state */
function showConnection(state) {
  showOffline(state === "none");
  document.getElementById("slow").hidden = state !== "slow";
}
