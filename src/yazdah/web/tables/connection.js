// A table's socket, kept alive. Phones drop sockets without a word, so silence counts as a drop.

const QUIET_MS = 15000;
const ANSWER_MS = 8000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 3000;
/** A server that closes with this code is restarting, which for so long is not worth a warning. */
const [RESTART, RESTART_MS] = [1012, 5000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #knocks = 0;
  #backBy = 0;
  #retry = FIRST_RETRY_MS;
  #listening = new AbortController();
  #table;
  #token;
  #listener;

  /**
   * @param {string} table @param {string | undefined} token
   * @param {{message(message: ServerMessage): void, dropped(restarting: boolean): void}} listener
   */
  constructor(table, token, listener) {
    this.#table = table;
    this.#token = token;
    this.#listener = listener;
    const { signal } = this.#listening;
    const wake = () => (this.#socket ? this.#probe() : this.#knock());
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    addEventListener("pageshow", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    this.#open();
  }

  /** Returns whether the message left. @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Sends a message that the server must answer, and reconnects if it does not. @param {ClientMessage} message */
  ask(message) {
    if (this.send(message)) this.#after(ANSWER_MS, () => this.#drop());
  }

  close() {
    this.#listening.abort();
    this.#release();
  }

  /** Firefox holds back a socket that has often failed, by up to a minute, so a request tries the way first. */
  async #knock() {
    const knock = ++this.#knocks;
    this.#after(ANSWER_MS, () => this.#drop());
    const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
    if (knock !== this.#knocks) return;
    // A server whose database is down still shows its tables. A proxy's own error is not JSON.
    if (answer?.headers.get("Content-Type")?.includes("json")) this.#open();
    else this.#drop();
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${this.#table}/socket`);
    this.#socket = socket;
    this.#after(2 * ANSWER_MS, () => this.#drop());
    socket.onopen = () => this.ask({ type: "hello", token: this.#token, away: document.hidden });
    socket.onclose = ({ code }) => {
      if (code === RESTART) this.#backBy = performance.now() + RESTART_MS;
      this.#drop();
    };
    socket.onmessage = (event) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(event.data);
      if (message.type === "state") this.#retry = FIRST_RETRY_MS;
      this.#after(QUIET_MS, () => this.#probe());
      this.#listener.message(message);
    };
  }

  #probe() {
    this.ask({ type: "ping" });
  }

  #drop() {
    this.#release();
    // The jitter keeps every phone from coming back to a restarted server in the same instant.
    this.#after(this.#retry * (0.7 + Math.random() * 0.6), () => this.#knock());
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY_MS);
    this.#listener.dropped(performance.now() < this.#backBy);
  }

  #release() {
    this.#knocks += 1;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
