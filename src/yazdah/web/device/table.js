// A table on this device: whose turn it is, who may look, and saving. The engine knows the rules.

import { Refusal } from "../core/api.js";
import { pauseToRetry } from "../core/loading.js";
import { glanceAt, keepMatch } from "../core/matches.js";
import { catchUp } from "../core/offline.js";
import { askEngine } from "./engine.js";
import { HandOver } from "./hand-over.js";
import { askToKeepStorage, storageNote, storageWarning } from "./notices.js";
import { keepHere, matchHere, newMatchHere, recordOf } from "./store.js";

/** @import { MatchHere } from "./store.js" */

const needsServer = () => Promise.reject(new Refusal("no_server"));
const nothing = () => {};

/** @implements {Table} */
export class LocalTable {
  /** @type {State | null} */
  state = null;
  /** @type {Table["connection"]} */
  connection = "connecting";
  /** @type {string | undefined} */
  sending;
  hintProgress = undefined;
  heardAt = 0;
  /** @type {ChatLine[]} */
  chat = [];
  mayRematch = true;
  willing = true;
  #handOver = new HandOver(
    (seat) => this.#show(seat),
    () => this.#listener.changed(),
  );
  here = {
    warning: () => storageWarning(this.id),
    note: storageNote,
    handOver: this.#handOver.drawn,
  };

  /** Of several people, the one who has said that the others are not looking. @type {number | null} */
  #holder = null;
  /** One thing at a time. @type {Promise<unknown>} */
  #work = Promise.resolve();
  #record = "";
  #open = new AbortController();
  #listener;

  /** @param {string} id @param {TableListener} listener */
  constructor(id, listener) {
    this.id = id;
    this.#listener = listener;
    addEventListener("storage", ({ key }) => (key?.endsWith(`here.${id}`) ?? true) && this.#then(nothing), this.#open);
    this.#then(nothing);
  }

  join = needsServer;
  say = needsServer;
  invite = needsServer;
  privateLink = needsServer;
  fillSeat = nothing;
  freeSeat = nothing;
  swapSeats = nothing;
  start = nothing;
  react = nothing;
  leave = nothing;
  cover = nothing;
  relink = nothing;
  comeBack = nothing;
  review = async () => this.id;
  recordLink = () => this.#record;

  /** @param {string} move */
  play(move) {
    if (this.sending) return;
    this.sending = move;
    this.#inThisTurn(
      async (kept, { seat }) => {
        const last = kept.match.rounds[kept.match.rounds.length - 1];
        const marked = kept.hinted ? { ...last, hinted: [...(last.hinted ?? []), last.moves.length + 1] } : last;
        const match = { ...kept.match, rounds: [...kept.match.rounds.slice(0, -1), marked] };
        await this.#advance(kept, { seat: Number(seat), move }, { match, hinted: undefined });
        this.#holder = null;
      },
      () => (this.sending = undefined),
    );
    this.#listener.changed();
  }

  suggest() {
    this.#inThisTurn(async ({ botSeed }, state) =>
      this.#listener.suggested(await askEngine("choose", state, "easy", botSeed)),
    );
  }

  /** Its button is busy until this resolves. */
  async hint() {
    this.#inThisTurn(async (kept, state) => {
      keepHere({ ...kept, hinted: true });
      const hint = await askEngine("hint", state);
      if (!this.sending && !this.#open.signal.aborted) this.#listener.hinted(hint);
    });
    await this.#work;
  }

  resign() {
    const seat = this.state?.seat;
    this.#then(async (kept) => {
      const { status } = await askEngine("stateOf", kept.match, null);
      if (status === "playing" && typeof seat === "number")
        this.#keep(kept, { match: { ...kept.match, resigned: seat } });
    });
  }

  async rematch() {
    const kept = matchHere(this.id);
    if (!kept) return;
    const rematch = kept.rematch && matchHere(kept.rematch) ? kept.rematch : newMatchHere(kept.match);
    keepHere({ ...kept, rematch });
    this.#listener.rematched(rematch);
  }

  close() {
    this.#open.abort();
    URL.revokeObjectURL(this.#record);
  }

  /** @param {number} seat */
  #show(seat) {
    this.#then(() => void (this.#holder = seat));
  }

  /**
   * Unless the seat has moved on by then, as it may have in another tab.
   * @param {(kept: MatchHere, state: State) => unknown} act
   */
  #inThisTurn(act, afterwards = nothing) {
    const asked = this.state;
    this.#then(async (kept) => {
      try {
        const state = await askEngine("stateOf", kept.match, asked?.seat ?? null);
        if (state.turn === asked?.turn && state.to_act.some((seat) => seat === state.seat)) await act(kept, state);
      } finally {
        afterwards();
      }
    });
  }

  /**
   * Acts on the match as it is stored, shows it, and lets a bot that is due move next.
   * @param {(kept: MatchHere) => unknown} act
   */
  #then(act) {
    this.#work = this.#work.then(async () => {
      const kept = matchHere(this.id);
      if (this.#open.signal.aborted) return;
      try {
        if (kept) await (kept.match.rounds.length > 0 ? act(kept) : this.#advance(kept));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "offline") this.#listener.refused(error.code);
        if (error.code === "engine_failed") return;
      }
      await this.#publish().catch((error) => this.#waitOut(error));
    });
  }

  /** The engine's files may have yet to arrive. @param {unknown} error */
  #waitOut(error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "offline") return this.#listener.refused(error.code);
    this.connection = "offline";
    this.#listener.changed();
    pauseToRetry().then(() => this.#then(nothing));
  }

  async #publish() {
    const kept = matchHere(this.id);
    this.connection = kept ? this.connection : "gone";
    if (!kept) return this.#listener.changed();
    if (kept.match.rounds.length === 0) throw new Refusal("offline");
    const people = kept.match.seats.flatMap(({ bot }, seat) => (bot ? [] : [seat]));
    const viewer = people.length > 1 ? this.#holder : people[0];
    const told = await askEngine("stateOf", kept.match, viewer);
    // Their turn was taken in another tab, or they resigned, and the device may have changed hands since.
    if (people.length > 1 && viewer !== null && !told.to_act.includes(viewer))
      return this.#then(() => (this.#holder = null));
    if (this.#open.signal.aborted) return;
    if (told.rounds.length !== this.state?.rounds.length || told.status !== this.state.status) {
      URL.revokeObjectURL(this.#record);
      const text = recordOf(kept, told.status === "finished" ? Infinity : told.rounds.length);
      this.#record = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    }
    const state = (this.state = { ...told, table: this.id, unrated: "device" });
    this.connection = "online";
    askToKeepStorage();
    keepMatch(this.id, { glance: { ...glanceAt(state), seat: people[0] }, visited: Date.now() });
    this.#listener.changed();
    if (state.status === "finished" && navigator.onLine) catchUp();
    if (state.to_act.some((seat) => state.seats[seat].bot)) this.#then((latest) => this.#letBotMove(latest));
  }

  /** It is given its own seat's state, as a client of a server would be, and nothing else. @param {MatchHere} kept */
  async #letBotMove(kept) {
    const { to_act, seats } = await askEngine("stateOf", kept.match, null);
    const seat = to_act.find((each) => seats[each].bot);
    if (seat === undefined) return;
    const state = await askEngine("stateOf", kept.match, seat);
    const move = await askEngine("choose", state, String(seats[seat].bot), `${kept.botSeed} ${seat} ${state.turn}`);
    await this.#advance(kept, { seat, move });
  }

  /** @param {MatchHere} kept @param {{seat: number, move: string}} [made] @param {Partial<MatchHere>} [changes] */
  async #advance(kept, made, changes = {}) {
    const match = await askEngine("advance", changes.match ?? kept.match, kept.dealSeed, made);
    this.#keep(kept, { ...changes, match });
  }

  /**
   * Nothing changes if another tab has been quicker.
   * @param {MatchHere} before @param {Partial<MatchHere> & {match: PlayedMatch}} changes
   */
  #keep(before, changes) {
    const latest = matchHere(this.id);
    if (latest && JSON.stringify(latest.match) === JSON.stringify(before.match)) keepHere({ ...latest, ...changes });
  }
}
