// A socket that keeps itself open.
//
// htmx's own extension has no heartbeat, waits up to a minute between tries, and replays
// what was sent while it was down. None of that suits a card table.

const PATIENCE = 6000;
const LONGEST_WAIT = 3000;
const GONE = 4404;

export class Socket {
  #socket;
  /** When the oldest unanswered call to the server was made. */
  #askedAt;
  #heardAt = 0;
  #pingedAt = 0;
  #wait = 250;
  #retry;

  /**
   * @param {string} path
   * @param {{message: (content: any) => void, state?: (isOpen: boolean) => void, gone?: () => void}} on
   * @param {number} heartbeat Milliseconds between pings. While news flows, twice that is enough.
   */
  constructor(path, on, heartbeat = 4000) {
    this.path = path;
    this.on = on;
    this.#connect();
    setInterval(() => {
      const isQuiet = Date.now() - this.#heardAt >= heartbeat;
      if (isQuiet || Date.now() - this.#pingedAt >= 2 * heartbeat) this.#beat();
    }, heartbeat / 4);
    // A phone that wakes, or changes network, often holds a socket that is already dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#beat());
    addEventListener("online", () => this.#drop(0));
    addEventListener("offline", () => this.#drop());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @returns {boolean} Whether it went. Nothing is kept to send later. */
  send(content) {
    if (this.isOpen) this.#socket.send(JSON.stringify(content));
    return this.isOpen;
  }

  #connect() {
    const socket = new WebSocket(new URL(this.path, location.href.replace(/^http/, "ws")));
    this.#socket = socket;
    this.#askedAt = Date.now();
    socket.onopen = () => this.on.state?.(true);
    socket.onclose = ({ code }) => (code === GONE ? this.on.gone?.() : this.#drop());
    socket.onmessage = ({ data }) => {
      const content = objectIn(data);
      // Whatever that frame was meant to say, a new socket starts with the whole truth.
      if (!content) return this.#drop();
      this.#askedAt = undefined;
      this.#heardAt = Date.now();
      this.#wait = 250;
      this.on.message(content);
    };
  }

  #beat() {
    if (this.#socket && Date.now() - this.#askedAt > PATIENCE) this.#drop(0);
    else if (this.send({ ping: true })) {
      this.#pingedAt = Date.now();
      this.#askedAt ??= this.#pingedAt;
    }
  }

  /** Give this socket up without waiting for it to agree, and try another. */
  #drop(wait = this.#wait * (0.5 + Math.random())) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    this.on.state?.(false);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#connect(), wait);
  }
}

function objectIn(frame) {
  try {
    const content = JSON.parse(frame);
    return content?.constructor === Object ? content : undefined;
  } catch {
    return undefined;
  }
}
