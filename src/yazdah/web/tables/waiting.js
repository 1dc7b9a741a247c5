// A table before its match: arranging the seats, and agreeing to start by offering a nonce.

import { keepMatch, keptMatch } from "../core/matches.js";
import { nonceFor } from "./fairness.js";

/**
 * @typedef {object} Line What it needs of the table's connection.
 * @property {(message: ClientMessage, wanted: (state: State) => unknown) => void} post Until it has done its work.
 * @property {(message: ClientMessage) => void} send Once.
 * @property {() => void} changed
 */

/** All that a nonce is bound to and that can change. @param {State} state */
const seating = ({ seat, seats }) => JSON.stringify([seat, seats.map(({ bot }) => bot)]);

/** A quick match has no host's choices to wait for, though its rematch has. @param {State} state */
export const startsByItself = ({ strangers, follows }) => strangers && !follows;

export class WaitingRoom {
  /** The seating that a nonce was last offered for, while no state has shown it. */
  #offeredFor = "";
  #table;
  #outbox;
  #line;

  /** @param {Pick<Table, "id" | "state" | "connection">} table @param {import("./outbox.js").Outbox} outbox @param {Line} line */
  constructor(table, outbox, line) {
    this.#table = table;
    this.#outbox = outbox;
    this.#line = line;
  }

  get willing() {
    return Boolean(keptMatch(this.#table.id).willing);
  }

  /** @param {number} seat @param {string} bot */
  fillSeat(seat, bot) {
    this.#arrange({ type: "fill", seat, bot }, (seats) => seats[seat].bot !== bot);
  }

  /** @param {number} seat */
  freeSeat(seat) {
    const occupant = (/** @type {Seat[]} */ seats) => {
      const { name, bot, number } = seats[seat];
      return JSON.stringify([name, bot, number]);
    };
    const before = this.#table.state && occupant(this.#table.state.seats);
    this.#arrange({ type: "free", seat }, (seats) => occupant(seats) === before);
  }

  /** @param {number} one @param {number} other */
  swapSeats(one, other) {
    const before = this.#table.state?.seats[one].number;
    this.#arrange({ type: "swap", seats: [one, other] }, (seats) => seats[one].number === before);
  }

  start() {
    keepMatch(this.#table.id, { willing: true });
    this.offerNonce();
    this.#line.changed();
  }

  /** Takes in a state that gives the visitor this seat. @param {State} state @param {number} seat */
  seated(state, seat) {
    const { id } = this.#table;
    // A guest agreed by joining. Only a host who expects company is asked, and may first arrange the seats.
    const alone = state.seats.every(({ bot }, index) => bot || index === seat);
    const isAsked = seat === state.host && !startsByItself(state);
    if (!isAsked || (alone && keptMatch(id).willing === undefined)) keepMatch(id, { willing: true });
    if (state.nonces[seat]) this.#offeredFor = "";
  }

  /** For when the last offer may have been lost. */
  offerAgain() {
    this.#offeredFor = "";
    this.offerNonce();
  }

  offerNonce() {
    const { state, connection } = this.#table;
    if (state?.status !== "waiting" || state.seat === null || state.nonces[state.seat]) return;
    if (!this.willing || connection !== "online" || this.#offeredFor === seating(state)) return;
    if (this.#outbox.waiting("swap", "free", "fill", "leave")) return;
    // A nonce cannot be taken back, so the host's comes last: then nobody is dealt in while away.
    const present = state.seats.every(({ bot, connected, covered }) => bot || connected || covered);
    if (state.seat === state.host && !present && !startsByItself(state)) return;
    this.#offeredFor = seating(state);
    this.#line.send({ type: "ready", nonce: nonceFor(state) });
  }

  /** A change of seats takes back the host's Start. @param {ClientMessage} message @param {(seats: Seat[]) => boolean} wanted */
  #arrange(message, wanted) {
    keepMatch(this.#table.id, { willing: false });
    this.#line.post(message, ({ status, seats }) => status === "waiting" && wanted(seats));
    this.#line.changed();
  }
}
