// A table on the server: its latest state, and what each of the player's actions sends.

import { noteRefusal, Refusal, request } from "../core/api.js";
import { link, setAddress } from "../core/navigation.js";
import { signedOut } from "../core/player.js";
import { Chat } from "./chat.js";
import { Claim, withToken } from "./claim.js";
import { Connection } from "./connection.js";
import { witness } from "./fairness.js";
import { Outbox } from "./outbox.js";
import { reviewOfTable } from "./requests.js";
import { WaitingRoom } from "./waiting.js";

const PASSING_ERRORS = ["storage", "too_fast", "too_many"];
const ENDINGS = ["no_table", "table_removed", "damaged", "blocked", "closed"];
const RESEND_MS = 1000;

/** @param {State} state */
const ownSeat = ({ seat, seats }) => (seat === null ? undefined : seats[seat]);

/** @param {State} state */
const hasLeft = (state) => state.seat === null || Boolean(state.seats[state.seat].left);

/** @implements {Table} */
export class RemoteTable {
  /** @type {State | null} */
  state = null;
  /** @type {Table["connection"]} */
  connection = "connecting";
  /** @type {Table["hintProgress"]} */
  hintProgress;
  /** @type {Table["ending"]} */
  ending;
  heardAt = 0;
  mayRematch = false;
  #claim;
  #outbox = new Outbox((message) => this.connection === "online" && this.#socket?.ask(message));
  /** @type {Connection | undefined} */
  #socket;
  #chat = new Chat(this.#outbox);
  #waitingRoom = new WaitingRoom(this, this.#outbox, {
    post: (message, wanted) => this.#post(message, wanted),
    send: (message) => this.#socket?.send(message),
    changed: () => this.#listener.changed(),
  });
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
    return this.#waitingRoom.willing;
  }

  get chat() {
    return this.#chat.lines;
  }

  fillSeat = this.#waitingRoom.fillSeat.bind(this.#waitingRoom);
  freeSeat = this.#waitingRoom.freeSeat.bind(this.#waitingRoom);
  swapSeats = this.#waitingRoom.swapSeats.bind(this.#waitingRoom);
  start = () => this.#waitingRoom.start();
  say = (/** @type {string} */ text) => this.#chat.say(text);
  react = (/** @type {ReactMessage["reaction"]} */ reaction) => this.#sendOnce({ type: "react", reaction });
  hint = () => this.#sendOnce({ type: "hint" });
  comeBack = () => this.#post({ type: "back" }, (state) => ownSeat(state)?.covered);
  resign = () => this.#post({ type: "resign" }, ({ status }) => status === "playing");
  leave = () => this.#post({ type: "leave" }, (state) => state.status !== "finished" && !hasLeft(state));
  invite = () => request(`/tables/${this.id}/invite`);
  privateLink = async () => this.#claim.privateLink((await this.invite()).url);
  recordLink = () => `/api/tables/${this.id}/record`;
  report = (/** @type {TableReportRequest} */ body) =>
    request(`/tables/${this.id}/reports`, { body, token: this.#claim.token });
  review = () => reviewOfTable(this.id);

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
      dropped: (restarting) => {
        this.connection = restarting ? "connecting" : "offline";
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
    else if (message.type === "chat") {
      this.#chat.take(message.lines);
      this.#listener.changed();
    } else if (message.type === "link") this.#takeLink(message);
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
    else this.#waitingRoom.offerNonce();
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
    this.#waitingRoom.seated(state, seat);
  }

  #loseSeat() {
    this.#claim.forget();
    this.#giveUpSending("not_seated");
    this.#chat.lines = [];
  }

  /** @param {FreshLink} fresh */
  async #takeLink({ seat, token }) {
    this.#outbox.drop((message) => message.type === "relink" && message.seat === seat);
    const { url } = await this.invite().catch(() => ({ url: location.origin + link("table", this.id) }));
    if (!this.#open.signal.aborted) this.#listener.linked(seat, withToken(url, token));
  }

  /** @param {string} code */
  #giveUpSending(code) {
    this.#outbox.drop(() => true);
    this.#chat.endSaying(code);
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
    if (this.#chat.isRefusal(code)) return this.#chat.endSaying(code);
    if (ENDINGS.includes(code)) return this.#end(code);
    if (PASSING_ERRORS.includes(code)) {
      clearTimeout(this.#resendTimer);
      this.#resendTimer = setTimeout(() => this.#resend(), RESEND_MS);
    } else if (code !== "wrong_turn") this.#giveUpSending(code);
    else this.#outbox.drop(({ type }) => type === "move" || type === "suggest");
    const goesOn = this.connection !== "online" || !this.#outbox.isEmpty || this.state?.status === "waiting";
    // A wrong turn means only that the table moved on first, which its state shows.
    if (code !== "wrong_turn") this.#listener.refused(code === "storage" && goesOn ? "still_saving" : error);
    this.#listener.changed();
  }

  /** @param {string} code */
  #end(code) {
    this.close();
    [this.connection, this.ending] = ["gone", code];
    noteRefusal(code);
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
    this.#waitingRoom.offerAgain();
  }
}
