// A table on the server: its latest state, and what each of the player's actions sends.

import { randomHex, Refusal, request } from "../core/api.js";
import { glanceAt, keepMatch, keptMatch } from "../core/matches.js";
import { link, setAddress } from "../core/navigation.js";
import { ensurePlayer, signedOut } from "../core/player.js";
import { Claim } from "./claim.js";
import { Connection } from "./connection.js";
import { nonceFor, witness } from "./fairness.js";
import { Outbox } from "./outbox.js";

const PASSING_ERRORS = ["storage", "too_fast", "too_many"];
const CHAT_ERRORS = ["bad_chat", "chat_full", "too_fast"];
const RESEND_MS = 1000;

/** Returns its id. @param {NewTableRequest} body */
export async function createRemoteTable(body) {
  const { table, token } = await request("/tables", { body });
  keepMatch(table, { token });
  ensurePlayer(body.name);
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

/** @param {State} state */
const ownSeat = ({ seat, seats }) => (seat === null ? undefined : seats[seat]);

/** @param {State} state */
const hasLeft = (state) => state.seat === null || Boolean(state.seats[state.seat].left);

/** All that a nonce is bound to and that can change. @param {State} state */
const seating = ({ seat, seats }) => JSON.stringify([seat, seats.map(({ bot }) => bot)]);

/** @implements {Table} */
export class RemoteTable {
  /** @type {State | null} */
  state = null;
  /** @type {Table["connection"]} */
  connection = "connecting";
  /** @type {Table["hintProgress"]} */
  hintProgress;
  heardAt = 0;
  /** @type {ChatLine[]} */
  chat = [];
  mayRematch = false;
  #claim;
  #outbox = new Outbox((message) => this.connection === "online" && this.#socket?.ask(message));
  /** @type {Connection | undefined} */
  #socket;
  /** @type {{id: string, resolve(): void, reject(refusal: Refusal): void} | undefined} */
  #saying;
  /** The seating that a nonce was last offered for, while no state has shown it. */
  #offeredFor = "";
  #seatInDoubt = false;
  #resendTimer = 0;
  #open = new AbortController();
  #listener;

  /** @param {string} id @param {TableListener} listener */
  constructor(id, listener) {
    this.id = id;
    this.#claim = new Claim(id);
    this.#listener = listener;
    addEventListener("storage", () => this.#claim.followOtherTab() && this.#connect(), this.#open);
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkRematch(), this.#open);
    this.#claim.readLink().then(() => this.#connect());
  }

  get sending() {
    const message = this.#outbox.waiting("move");
    return message?.type === "move" ? message.move : undefined;
  }

  get willing() {
    return Boolean(keptMatch(this.id).willing);
  }

  react = (/** @type {ReactMessage["reaction"]} */ reaction) => this.#sendOnce({ type: "react", reaction });
  hint = () => this.#sendOnce({ type: "hint" });
  comeBack = () => this.#post({ type: "back" }, (state) => ownSeat(state)?.covered);
  resign = () => this.#post({ type: "resign" }, ({ status }) => status === "playing");
  leave = () => this.#post({ type: "leave" }, (state) => state.status !== "finished" && !hasLeft(state));
  invite = () => request(`/tables/${this.id}/invite`);
  privateLink = async () => this.#claim.privateLink((await this.invite()).url);
  recordLink = () => `/api/tables/${this.id}/record`;
  review = async () => (await request(`/tables/${this.id}/review`, { body: {} })).review;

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
    const before = this.state && occupant(this.state.seats);
    this.#arrange({ type: "free", seat }, (seats) => occupant(seats) === before);
  }

  /** @param {number} one @param {number} other */
  swapSeats(one, other) {
    const before = this.state?.seats[one].number;
    this.#arrange({ type: "swap", seats: [one, other] }, (seats) => seats[one].number === before);
  }

  /** @param {number} seat */
  cover(seat) {
    const missing = (/** @type {Seat} */ { name, connected, covered }) => name && !connected && !covered;
    this.#post({ type: "cover", seat }, ({ status, seats }) => status !== "finished" && missing(seats[seat]));
  }

  /** @param {number} seat */
  relink(seat) {
    this.#post({ type: "relink", seat }, ({ seats }) => seats[seat].may_relink);
  }

  async rematch() {
    const next = this.state?.rematch;
    if (!next) return this.#post({ type: "rematch" }, ({ rematch }) => !rematch);
    await this.#checkRematch();
    if (!this.mayRematch) return this.#listener.refused("bad_token");
    this.#goToRematch(next);
  }

  /** @param {string} move */
  play(move) {
    if (!this.state || this.sending) return;
    const { turn } = this.state;
    this.#post({ type: "move", turn, move }, (state) => state.turn === turn && state.status === "playing");
    this.#listener.changed();
  }

  suggest() {
    const turn = this.state?.turn;
    this.#post({ type: "suggest" }, (state) => state.turn === turn && state.status === "playing");
  }

  /** @param {string} text @returns {Promise<void>} */
  say(text) {
    return new Promise((resolve, reject) => {
      this.#saying = { id: randomHex(), resolve, reject };
      this.#outbox.post({ type: "say", text, id: this.#saying.id }, () => true);
    });
  }

  start() {
    keepMatch(this.id, { willing: true });
    this.#offerNonce();
    this.#listener.changed();
  }

  /** @param {string} name */
  async join(name) {
    try {
      await this.#claim.join(name);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) throw error;
      this.#listener.refused("offline");
    }
    this.#connect();
  }

  close() {
    this.#open.abort();
    this.#disconnect();
  }

  /** For what is worth nothing later. @param {ClientMessage} message */
  #sendOnce(message) {
    if (!this.#socket?.send(message)) this.#listener.refused("offline");
  }

  /** @param {ClientMessage} message @param {(state: State) => unknown} wanted */
  #post(message, wanted) {
    if (this.state && wanted(this.state)) this.#outbox.post(message, (state) => Boolean(wanted(state)));
  }

  /** A change of seats takes back the host's Start. @param {ClientMessage} message @param {(seats: Seat[]) => boolean} wanted */
  #arrange(message, wanted) {
    keepMatch(this.id, { willing: false });
    this.#post(message, ({ status, seats }) => status === "waiting" && wanted(seats));
    this.#listener.changed();
  }

  /** @param {string} next */
  #goToRematch(next) {
    this.#claim.carryTo(next);
    if (!this.#open.signal.aborted) this.#listener.rematched(next);
  }

  async #checkRematch() {
    const { state } = this;
    if (state?.status !== "finished") return;
    const staying = !hasLeft(state) && !ownSeat(state)?.forgotten;
    // Without an answer, the rematch's own table will say.
    this.mayRematch =
      staying && (!state.rematch || (await this.#claim.holdsSeatAt(state.rematch).catch(() => true)));
    this.#listener.changed();
  }

  #disconnect() {
    clearTimeout(this.#resendTimer);
    this.#socket?.close();
  }

  #connect() {
    this.#disconnect();
    if (this.#open.signal.aborted) return;
    this.connection = "connecting";
    this.#socket = new Connection(this.id, this.#claim.token, {
      message: (message) => this.#take(message),
      dropped: () => {
        this.connection = "offline";
        this.hintProgress = undefined;
        this.#listener.changed();
      },
    });
  }

  /** @param {ServerMessage} message */
  #take(message) {
    this.#followHint(message);
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "error") this.#takeError(message);
    else if (message.type === "chat") this.#takeChat(message.lines);
    else if (message.type === "link") this.#takeLink(message);
    else if (message.type === "reaction") this.#listener.reacted(message.seat, message.reaction);
    else if (message.type === "hint" && message.turn === this.state?.turn) this.#listener.hinted(message);
    else if (message.type === "suggestion" && message.turn === this.state?.turn) {
      this.#outbox.drop(({ type }) => type === "suggest");
      this.#listener.suggested(message.move);
    }
  }

  /** @param {State} state */
  #takeState(state) {
    if (state.table && state.table !== this.id) return this.#takeCode(state.table);
    if (this.#claim.inherit(state)) return this.#connect();
    const reconnected = this.connection !== "online";
    const [leaving, asked] = [this.#outbox.waiting("leave"), this.#outbox.waiting("rematch")];
    const unseated = state.seat === null && (this.#seatInDoubt || Boolean(leaving));
    this.state = state;
    this.connection = "online";
    this.heardAt = performance.now();
    this.#seatInDoubt = false;
    this.#outbox.settle(state);
    witness(state);
    if (state.seat !== null) this.#keepSeat(state, state.seat);
    else if (unseated) this.#loseSeat();
    // Once the token is kept it leaves the address, from where it could be shared by mistake.
    if (!this.#claim.borrowed) setAddress(link("table", this.id));
    if (leaving && hasLeft(state)) return this.#listener.left();
    if (unseated) this.#listener.refused("bad_token");
    if (reconnected) this.#resend();
    else this.#offerNonce();
    this.#checkRematch();
    this.#listener.changed();
    if (asked && state.rematch) this.#goToRematch(state.rematch);
  }

  /** The address spelt the code otherwise, and the browser keeps its seats by the table's own. @param {string} id */
  #takeCode(id) {
    this.#disconnect();
    this.id = id;
    setAddress(link("table", id) + location.hash);
    this.#claim = new Claim(id);
    this.#claim.readLink().then(() => this.#connect());
  }

  /** @param {State} state @param {number} seat */
  #keepSeat(state, seat) {
    this.#claim.keep(state);
    this.#claim.adopt(state.seats[seat]).then((spent) => spent && this.#connect());
    // A guest agreed by joining. Only a host who expects company is asked, and may first arrange the seats.
    const alone = state.seats.every(({ bot }, index) => bot || index === seat);
    if (seat !== state.host || (alone && keptMatch(this.id).willing === undefined))
      keepMatch(this.id, { willing: true });
    if (state.nonces[seat]) this.#offeredFor = "";
  }

  #loseSeat() {
    this.#claim.forget();
    this.#giveUpSending("not_seated");
    this.chat = [];
  }

  /** @param {ChatLine[]} lines */
  #takeChat(lines) {
    this.chat = lines;
    if (lines.some(({ id }) => id === this.#saying?.id)) this.#endSaying();
    this.#listener.changed();
  }

  /** @param {FreshLink} fresh */
  async #takeLink({ seat, token }) {
    this.#outbox.drop((message) => message.type === "relink" && message.seat === seat);
    const { url } = await this.invite().catch(() => ({ url: location.origin + link("table", this.id) }));
    if (!this.#open.signal.aborted) this.#listener.linked(seat, `${url}#token=${token}`);
  }

  /** @param {string} [refusal] */
  #endSaying(refusal) {
    this.#outbox.drop(({ type }) => type === "say");
    if (refusal) this.#saying?.reject(new Refusal(refusal));
    else this.#saying?.resolve();
    this.#saying = undefined;
  }

  /** @param {string} code */
  #giveUpSending(code) {
    this.#outbox.drop(() => true);
    this.#endSaying(code);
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
    if (code === "bad_token") {
      // The cookie may still open the seat, as it does once a fresh link is used up.
      this.#seatInDoubt = this.#claim.giveUp() || this.#seatInDoubt;
      return this.#connect();
    }
    if (code === "signed_out") return void this.#signOut();
    if (this.#saying && CHAT_ERRORS.includes(code)) return this.#endSaying(code);
    if (code === "no_table") {
      this.close();
      this.connection = "gone";
    } else if (PASSING_ERRORS.includes(code)) {
      clearTimeout(this.#resendTimer);
      this.#resendTimer = setTimeout(() => this.#resend(), RESEND_MS);
    } else if (code !== "wrong_turn") this.#giveUpSending(code);
    else this.#outbox.drop(({ type }) => type === "move" || type === "suggest");
    // These two mean only that the table moved on first, which its state shows.
    if (code !== "wrong_turn" && code !== "no_table") this.#listener.refused(error);
    this.#listener.changed();
  }

  async #signOut() {
    this.#disconnect();
    await signedOut();
    this.#loseSeat();
    this.#connect();
  }

  #resend() {
    this.#outbox.resend();
    this.#offeredFor = "";
    this.#offerNonce();
  }

  #offerNonce() {
    const { state } = this;
    if (state?.status !== "waiting" || state.seat === null || state.nonces[state.seat]) return;
    if (!this.willing || this.connection !== "online" || this.#offeredFor === seating(state)) return;
    if (this.#outbox.waiting("swap", "free", "fill", "leave")) return;
    // A nonce cannot be taken back, so the host's comes last: then nobody is dealt in while away.
    const present = state.seats.every(({ bot, connected, covered }) => bot || connected || covered);
    if (state.seat === state.host && !present) return;
    this.#offeredFor = seating(state);
    this.#socket?.send({ type: "ready", nonce: nonceFor(state) });
  }
}
