// Keeps the table current: by socket while there is one, and by asking when there is not.

import { showNotice } from "../accounts/notices.js";
import { fetchSummons, followSocket } from "../accounts/summons.js";
import { boardIn, reasonIn } from "../games/answers.js";
import { board as shown, explainOutage, game, showOffline, sleep, toast } from "../games/page.js";
import { ask, insist } from "../games/server.js";
import { Socket } from "../games/socket.js";
import { fetchChat } from "./chat.js";
import { setServerTime } from "./clock.js";

const POLL = 1500;
const SOCKET_PATIENCE = 2500;

/** @param {(board: import("../games/answers.js").Board) => void} show Gets every board, in any order. */
export function connect(show) {
  /** Hears "board", with a board and the move that it refuses, and "closed". */
  const heard = new EventTarget();

  function receive(board, refused) {
    if (!board) return;
    heard.dispatchEvent(new CustomEvent("board", { detail: { board, refused } }));
    show(board);
  }

  async function fetchBoard() {
    const answer = await ask();
    const board = boardIn(answer?.text);
    if (board) game.dataset.away = answer.headers.get("Away") ?? "";
    else if (answer) explainOutage(reasonIn(answer));
    receive(board);
    return board;
  }

  const socket = new Socket(`${game.dataset.url}socket/`, {
    message: ({ board: html, refused, latest, error, notice, summons, chat, away, now }) => {
      const board = boardIn(html);
      receive(board, refused);
      if ((html && !board) || latest > Number(shown().dataset.stamp)) fetchBoard();
      if (typeof error === "string") toast(error);
      if (notice) showNotice(notice);
      if (summons) fetchSummons(summons);
      if (chat) fetchChat();
      if (Array.isArray(away)) game.dataset.away = away.join(" ");
      if (Number.isFinite(now)) setServerTime(now);
    },
    state: (isOpen) => {
      game.toggleAttribute("data-live", isOpen);
      followSocket(isOpen);
      if (!isOpen) return heard.dispatchEvent(new Event("closed"));
      showConnection("live");
      fetchChat();
    },
    gone: () => location.reload(),
  });

  (async () => {
    for (let polls = 0; ; polls++) {
      await sleep(POLL);
      if (socket.isOpen) continue;
      const board = await fetchBoard();
      showConnection(socket.isOpen ? "live" : board ? "slow" : "none");
      if (board && polls % 2 === 0) fetchChat();
    }
  })();

  return {
    /**
     * If the socket brings no answer the form is posted too; its version keeps it one move.
     * @param {{version: string, move: string}} values
     * @param {() => void} [ended] Called once: before the answer is shown, or when there will be none.
     */
    async move(values, ended = () => {}) {
      const { game: gameId, stamp } = shown().dataset;
      // The same board comes again whenever a socket opens, and that answers nothing.
      const isPast = ({ data, version }) =>
        Number(data.stamp) > Number(stamp) && (data.game !== gameId || version !== Number(values.version));
      const waiting = new AbortController();
      const { signal } = waiting;
      signal.addEventListener("abort", ended);
      const onBoard = ({ detail }) => (isPast(detail.board) || detail.refused === values.move) && waiting.abort();
      heard.addEventListener("board", onBoard, { signal });

      if (socket.send(values)) {
        const closed = new Promise((wake) => heard.addEventListener("closed", wake, { signal }));
        await Promise.race([closed, sleep(SOCKET_PATIENCE)]);
      }
      if (signal.aborted) return;
      const read = (html) => [boardIn(html)].find((board) => board && (board.isRefusal || isPast(board)));
      const board = await insist(values, { read, isWanted: () => !signal.aborted });
      waiting.abort();
      if (board) receive(board);
      else fetchBoard();
    },

    async request(values) {
      receive(await insist(values, { url: `${game.dataset.url}seats/` }));
    },
  };
}

/** @param {"live" | "slow" | "none"} state */
function showConnection(state) {
  showOffline(state === "none");
  document.getElementById("slow").hidden = state !== "slow";
}
