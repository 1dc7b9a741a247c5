// A table on the server: its latest state, and the messages that must get through whatever the network does.

import { randomHex, Refusal, request } from "../core/api.js";
import { forgetMatch, glanceAt, keepMatch, keptMatch } from "../core/matches.js";
import { setAddress } from "../core/navigation.js";
import { Connection } from "./connection.js";
import { nonceFor, witness } from "./fairness.js";

const PASSING_ERRORS = ["storage", "too_fast", "too_many"];
const RESEND_MS = 1000;

/** Returns its id. @param {NewTableRequest} body */
export async function createRemoteTable(body) {
  const { table, token } = await request("/tables", { body });
  keepMatch(table, { token });
  return table;
}

/** Updates what is kept of a match. Returns a rematch that is new to this browser. @param {string} id */
export async function refreshMatch(id) {
  const { token, rematch } = keptMatch(id);
  const state = await request(`/tables/${id}`, { token });
  keepMatch(id, { glance: glanceAt(state), rematch: state.rematch });
  // A rematch is listed once, so that removing it from the list lasts.
  if (!state.rematch || rematch) return null;
  keepMatch(state.rematch, { token, visited: Date.now() });
  return state.rematch;
}

/** @implements {Table} */
export class RemoteTable {
  /** @type {State | null} */
  state = null;
  /** @type {Table["connection"]} */
  connection = "connecting";
  deadline = 0;
  /** @type {Table["hintProgress"]} */
  hintProgress;
  /** @type {{turn: number, move: string} | null} */
  #pending = null;
  #token;
  #wantsRematch = false;
  /** @type {Connection | undefined} */
  #socket;
  #offeredNonce = false;
  #resendTimer = 0;
  #open = new AbortController();
  /** @type {number | undefined} */
  #suggestionFor;
  #listener;

  /** @param {string} id @param {TableListener} listener */
  constructor(id, listener) {
    this.id = id;
    this.#token = new URLSearchParams(location.hash.slice(1)).get("token") ?? keptMatch(id).token;
    this.#listener = listener;
    addEventListener("storage", () => this.#followOtherTab(), this.#open);
    this.#connect();
  }

  get sending() {
    return this.#pending?.move;
  }

  get willing() {
    return Boolean(keptMatch(this.id).willing);
  }

  fillSeat = (/** @type {number} */ seat, /** @type {string} */ bot) =>
    this.#send({ type: "fill", seat, bot });
  freeSeat = (/** @type {number} */ seat) => this.#send({ type: "free", seat });
  swapSeats = (/** @type {[number, number]} */ ...seats) => this.#send({ type: "swap", seats });
  react = (/** @type {ReactMessage["reaction"]} */ reaction) => this.#send({ type: "react", reaction });
  hint = () => this.#send({ type: "hint" });
  comeBack = () => this.#send({ type: "back" });
  invite = () => request(`/tables/${this.id}/invite`);
  privateLink = async () => `${(await this.invite()).url}#token=${this.#token}`;
  recordLink = () => `/api/tables/${this.id}/record`;
  review = async () => (await request(`/tables/${this.id}/review`, { body: {} })).review;

  rematch() {
    const next = this.state?.rematch;
    this.#wantsRematch = !next;
    if (!next) return this.#send({ type: "rematch" });
    keepMatch(next, { token: keptMatch(this.id).token, willing: true });
    this.#listener.rematched(next);
  }

  /** @param {string} move */
  play(move) {
    if (!this.state || this.#pending) return;
    this.#pending = { turn: this.state.turn, move };
    this.#socket?.ask({ type: "move", ...this.#pending });
    this.#listener.changed();
  }

  /** Asks for a suggestion, and again if the connection drops before it comes. */
  suggest() {
    this.#suggestionFor = this.state?.turn;
    this.#socket?.ask({ type: "suggest" });
  }

  start() {
    keepMatch(this.id, { willing: true });
    this.#offerNonce();
    this.#listener.changed();
  }

  /** @param {string} name */
  async join(name) {
    // The token is kept before the request leaves, so a lost answer neither loses the seat nor takes two.
    const token = keptMatch(this.id).token ?? randomHex();
    keepMatch(this.id, { token });
    try {
      await request(`/tables/${this.id}/seats`, { body: { name, token } });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
      this.#listener.refused("offline");
    }
    this.#token = token;
    this.#connect();
  }

  close() {
    this.#open.abort();
    this.#disconnect();
  }

  /** Whether this is another seat's private link, which must not replace the browser's own seat. */
  get #borrowed() {
    const { token, glance } = keptMatch(this.id);
    return Boolean(glance && this.#token && token !== this.#token);
  }

  /** @param {ClientMessage} message */
  #send(message) {
    if (!this.#socket?.send(message)) this.#listener.refused("offline");
  }

  #followOtherTab() {
    const { token, glance } = keptMatch(this.id);
    if (this.#token || !glance) return;
    this.#token = token;
    this.#connect();
  }

  #disconnect() {
    clearTimeout(this.#resendTimer);
    this.#socket?.close();
  }

  #connect() {
    this.#disconnect();
    this.connection = "connecting";
    this.#socket = new Connection(this.id, this.#token, {
      message: (message) => {
        this.#followHint(message);
        if (message.type === "state") this.#takeState(message);
        else if (message.type === "error") this.#takeError(message);
        else if (message.type === "reaction") this.#listener.reacted(message.seat, message.reaction);
        else if (message.type === "hint" && message.turn === this.state?.turn) this.#listener.hinted(message);
        else if (message.type === "suggestion" && message.turn === this.state?.turn) {
          this.#suggestionFor = undefined;
          this.#listener.suggested(message.move);
        }
      },
      dropped: () => {
        this.connection = "offline";
        this.hintProgress = undefined;
        this.#listener.changed();
      },
    });
  }

  /** @param {State} state */
  #takeState(state) {
    const [first, reconnected] = [!this.state, this.connection !== "online"];
    this.state = state;
    this.connection = "online";
    this.deadline = performance.now() + 1000 * (state.time_left ?? 0);
    if (this.#pending?.turn !== state.turn || state.status !== "playing") this.#pending = null;
    witness(state);
    if (state.seat !== null) {
      if (!this.#borrowed)
        keepMatch(this.id, { token: this.#token, glance: glanceAt(state), visited: Date.now() });
      // A guest agreed by joining. Only a host who expects company is asked, and may first arrange the seats.
      const alone = state.seats.every((seat, index) => seat.bot || index === state.seat);
      if (state.seat !== state.host || (first && alone)) keepMatch(this.id, { willing: true });
      if (state.seats[state.seat].ready) this.#offeredNonce = false;
    }
    // Once the token is kept it leaves the address, from where it could be shared by mistake.
    if (location.hash && !this.#borrowed) setAddress(location.pathname);
    if (reconnected) this.#resend();
    else this.#offerNonce();
    this.#listener.changed();
    if (this.#wantsRematch && state.rematch) this.rematch();
  }

  /** A hint waits until it comes, is refused, or its turn has passed. @param {ServerMessage} message */
  #followHint(message) {
    const passed = message.type === "state" && message.turn !== this.state?.turn;
    const before = this.hintProgress;
    if (message.type === "warming") this.hintProgress = message.progress;
    else if (passed || message.type === "hint" || message.type === "error") this.hintProgress = undefined;
    if (this.hintProgress !== before) this.#listener.changed();
  }

  /** @param {WireError} error */
  #takeError(error) {
    const { code } = error;
    if (code === "bad_token") return this.#giveUpToken();
    if (code === "no_table") {
      this.close();
      this.connection = "gone";
    } else if (PASSING_ERRORS.includes(code)) {
      clearTimeout(this.#resendTimer);
      this.#resendTimer = setTimeout(() => this.#resend(), RESEND_MS);
    } else this.#pending = null;
    // These two mean only that the table moved on first, which its state shows.
    if (code !== "wrong_turn" && code !== "no_table") this.#listener.refused(error);
    this.#listener.changed();
  }

  /** Falls back from a private link to this browser's own seat, and from that to watching. */
  #giveUpToken() {
    const kept = keptMatch(this.id);
    const own = this.#token === kept.token;
    if (!own || kept.glance) this.#listener.refused("bad_token");
    if (own) forgetMatch(this.id);
    this.#token = own ? undefined : kept.token;
    this.#pending = null;
    this.#connect();
  }

  #resend() {
    this.#offeredNonce = false;
    this.#offerNonce();
    if (this.#pending) this.#socket?.ask({ type: "move", ...this.#pending });
    else if (this.state && this.#suggestionFor === this.state.turn) this.suggest();
  }

  #offerNonce() {
    const { state } = this;
    if (state?.status !== "waiting" || state.seat === null || state.seats[state.seat].ready) return;
    if (this.#offeredNonce || !keptMatch(this.id).willing) return;
    this.#offeredNonce = this.#socket?.send({ type: "ready", nonce: nonceFor(state) }) ?? false;
  }
}
