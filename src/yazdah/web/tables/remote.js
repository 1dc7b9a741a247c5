// One visit to a table: its latest state, and the messages that must get through whatever the network does.

import { randomHex, Refusal, request } from "../core/api.js";
import { forgetMatch, glanceAt, keepMatch, keptMatch } from "../core/matches.js";
import { Connection } from "./connection.js";
import { nonceFor, witness } from "./fairness.js";

const PASSING_ERRORS = ["storage", "too_fast", "too_many"];
const RESEND_MS = 1000;

/**
 * @typedef {object} SessionListener
 * @property {() => void} changed
 * @property {(code: string) => void} refused
 * @property {(move: string) => void} suggested
 * @property {(hint: Hint) => void} hinted
 * @property {(seat: number, reaction: string) => void} reacted
 */

export class Session {
  /** @type {State | null} */
  state = null;
  /** @type {"connecting" | "online" | "offline" | "gone"} */
  link = "connecting";
  /** @type {{turn: number, move: string} | null} A move that the server has not confirmed. */
  pending = null;
  /** When the clock runs out, on `performance.now()`. */
  deadline = 0;
  /** @type {Connection | undefined} */
  #connection;
  #offeredNonce = false;
  #resendTimer = 0;
  #open = new AbortController();
  /** @type {number | undefined} */
  #suggestionFor;
  #listener;

  /** @param {string} table @param {string | null} linkToken From a private link. @param {SessionListener} listener */
  constructor(table, linkToken, listener) {
    this.table = table;
    this.token = linkToken ?? keptMatch(table).token;
    this.#listener = listener;
    addEventListener("storage", () => this.#followOtherTab(), this.#open);
    this.#connect();
  }

  /** Whether this is another seat's private link, which must not replace the browser's own seat. */
  get borrowed() {
    const { token, glance } = keptMatch(this.table);
    return Boolean(glance && this.token && token !== this.token);
  }

  /** @param {object} message */
  send(message) {
    if (!this.#connection?.send(message)) this.#listener.refused("offline");
  }

  /** @param {string} move */
  play(move) {
    if (!this.state || this.pending) return;
    this.pending = { turn: this.state.turn, move };
    this.#connection?.ask({ type: "move", ...this.pending });
    this.#listener.changed();
  }

  /** Asks for a suggestion, and again if the connection drops before it comes. */
  suggest() {
    this.#suggestionFor = this.state?.turn;
    this.#connection?.ask({ type: "suggest" });
  }

  start() {
    keepMatch(this.table, { willing: true });
    this.#offerNonce();
    this.#listener.changed();
  }

  /** @param {string} name */
  async join(name) {
    // The token is kept before the request leaves, so a lost answer neither loses the seat nor takes two.
    const token = keptMatch(this.table).token ?? randomHex();
    keepMatch(this.table, { token });
    try {
      await request(`/tables/${this.table}/seats`, { body: { name, token } });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
      this.#listener.refused("offline");
    }
    this.token = token;
    this.#connect();
  }

  close() {
    this.#open.abort();
    this.#disconnect();
  }

  #followOtherTab() {
    const { token, glance } = keptMatch(this.table);
    if (this.token || !glance) return;
    this.token = token;
    this.#connect();
  }

  #disconnect() {
    clearTimeout(this.#resendTimer);
    this.#connection?.close();
  }

  #connect() {
    this.#disconnect();
    this.link = "connecting";
    this.#connection = new Connection(this.table, this.token, {
      message: (message) => {
        if (message.type === "state") this.#takeState(message);
        else if (message.type === "error") this.#takeError(message.code);
        else if (message.type === "reaction") this.#listener.reacted(message.seat, message.reaction);
        else if (message.type === "hint" && message.turn === this.state?.turn) this.#listener.hinted(message);
        else if (message.type === "suggestion" && message.turn === this.state?.turn) {
          this.#suggestionFor = undefined;
          this.#listener.suggested(message.move);
        }
      },
      dropped: () => {
        this.link = "offline";
        this.#listener.changed();
      },
    });
  }

  /** @param {State} state */
  #takeState(state) {
    const [first, reconnected] = [!this.state, this.link !== "online"];
    this.state = state;
    this.link = "online";
    this.deadline = performance.now() + 1000 * (state.time_left ?? 0);
    if (this.pending?.turn !== state.turn || state.status !== "playing") this.pending = null;
    if (state.seat !== null) {
      witness(state);
      if (!this.borrowed)
        keepMatch(this.table, { token: this.token, glance: glanceAt(state), visited: Date.now() });
      // A guest agreed by joining. Only a host who expects company is asked, and may first arrange the seats.
      const alone = state.seats.every((seat, index) => seat.bot || index === state.seat);
      if (state.seat !== state.host || (first && alone)) keepMatch(this.table, { willing: true });
      if (state.seats[state.seat].ready) this.#offeredNonce = false;
    }
    if (reconnected) this.#resend();
    else this.#offerNonce();
    this.#listener.changed();
  }

  /** @param {string} code */
  #takeError(code) {
    if (code === "bad_token") return this.#giveUpToken();
    if (code === "no_table") {
      this.close();
      this.link = "gone";
    } else if (PASSING_ERRORS.includes(code)) {
      clearTimeout(this.#resendTimer);
      this.#resendTimer = setTimeout(() => this.#resend(), RESEND_MS);
    } else this.pending = null;
    // These two mean only that the table moved on first, which its state shows.
    if (code !== "wrong_turn" && code !== "no_table") this.#listener.refused(code);
    this.#listener.changed();
  }

  /** Falls back from a private link to this browser's own seat, and from that to watching. */
  #giveUpToken() {
    const kept = keptMatch(this.table);
    const own = this.token === kept.token;
    if (!own || kept.glance) this.#listener.refused("bad_token");
    if (own) forgetMatch(this.table);
    this.token = own ? undefined : kept.token;
    this.pending = null;
    this.#connect();
  }

  #resend() {
    this.#offeredNonce = false;
    this.#offerNonce();
    if (this.pending) this.#connection?.ask({ type: "move", ...this.pending });
    else if (this.state && this.#suggestionFor === this.state.turn) this.suggest();
  }

  #offerNonce() {
    const { state } = this;
    if (state?.status !== "waiting" || state.seat === null || state.seats[state.seat].ready) return;
    if (this.#offeredNonce || !keptMatch(this.table).willing) return;
    this.#offeredNonce = this.#connection?.send({ type: "ready", nonce: nonceFor(state) }) ?? false;
  }
}
