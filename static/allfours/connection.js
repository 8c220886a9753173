// Keeps the table current: by socket while there is one, and by asking when there is not.

import { board, game, showOffline, sleep, toast } from "../games/page.js";
import { ask, boardIn, insist } from "../games/server.js";
import { Socket } from "../games/socket.js";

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
    message: (content) => {
      if (content.board) receive(content.board);
      if (content.error) toast(content.error);
    },
    state: (isOpen) => {
      game.toggleAttribute("data-live", isOpen);
      if (isOpen) showOffline(false);
    },
    gone: () => location.reload(),
  });

  (async () => {
    for (;;) {
      await sleep(POLL);
      if (socket.isOpen) continue;
      const answer = await ask();
      showOffline(!answer && !socket.isOpen);
      if (answer?.status === 404) location.reload();
      else if (answer) show(boardIn(answer));
    }
  })();

  return {
    /** If the socket brings no answer the form is posted too; its version keeps it one move. */
    async move(values) {
      const before = boards;
      if (socket.send(values)) await sleep(SOCKET_PATIENCE);
      if (boards === before) receive(await insist(values));
    },

    async post(values) {
      receive(await insist(values, board().getAttribute("action")));
    },
  };
}
