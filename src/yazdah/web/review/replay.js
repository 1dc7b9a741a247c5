// A review's rounds as they arrive, and the reader's place among their steps.

import { Refusal } from "../core/api.js";
import { loadGame } from "../core/catalogue.js";
import { keepOwnSeat, ownSeat } from "../core/matches.js";
import { link, setAddress } from "../core/navigation.js";
import { requestAnywhere } from "../core/offline.js";

const POLL_MS = 400;
const RETRY_MS = 2500;
const ADDRESS_MS = 400;
const TURNING_POINTS = 5;
const KEYS_OF_ANY_ROUND = ["number", "leader", "scores", "points"];

/** The mistakes that were tried again or declined, which outlast a visit to another screen. @type {Set<string>} */
const answered = new Set();

/** A round that was written down without its cards. @param {Round} round */
export const onlyPoints = (round) => Object.keys(round).every((key) => KEYS_OF_ANY_ROUND.includes(key));

/** What ranks mistakes. A review stored by an older engine has only the loss. @param {{loss: number, cost?: number}} move */
export const costOf = ({ loss, cost = loss }) => cost;

/** @typedef {{reviewed: ReviewedRound, played: number, move?: ReviewedMove}} Step */

export class Replay {
  /** @type {ReviewSummary | undefined} */
  summary;
  /** @type {ReviewedRound[]} */
  rounds = [];
  /** @type {Step[]} */
  steps = [];
  at = 0;
  /** The code of the last failure, until a request succeeds. */
  trouble = "";
  /** @type {number | undefined} How much is compiled, from 0 to 1, while a round waits for that. */
  warmUp;
  /** Whether the address names a step: by its index, or as ROUND.MOVE. */
  linked = /#\d+(\.\d+)?$/.test(location.hash);
  /** That step, until its round has come. */
  #wanted = this.linked ? location.hash.replace(/.*#/, "") : "";
  #untouched = true;
  #addressTimer = 0;
  #changed;
  #closed;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} closed */
  constructor(id, changed, closed) {
    this.id = id;
    this.#changed = changed;
    this.#closed = closed;
    this.own = ownSeat(id);
    this.asksReader = this.own === null;
    this.side = this.own ?? 0;
    this.open = this.own === null;
    this.#fetchAll();
  }

  get complete() {
    return this.rounds.length === this.summary?.round_count;
  }

  get moves() {
    return this.rounds.flatMap(({ moves }) => moves);
  }

  get mistakes() {
    return this.moves.filter(({ mistake }) => mistake);
  }

  /** The mistakes of one seat or of all, worst first. @param {number} [only] */
  costliest(only) {
    return this.mistakes.filter(({ seat }) => seat === (only ?? seat)).sort((a, b) => costOf(b) - costOf(a));
  }

  /** The costliest mistakes, in the order of play. */
  get turningPoints() {
    const costliest = this.costliest().slice(0, TURNING_POINTS);
    return this.mistakes.filter((move) => costliest.includes(move));
  }

  /** Whether the reader may still want to find the best move unaided. @param {ReviewedMove} move */
  keepsBest(move) {
    return move.mistake && !answered.has(this.#nameOf(move));
  }

  /** @param {ReviewedMove} move */
  giveBest(move) {
    answered.add(this.#nameOf(move));
  }

  /** @param {ReviewedMove} move */
  #nameOf({ round, number }) {
    return `${this.id} ${round} ${number}`;
  }

  /** The reader says which seat was theirs. @param {number | null} seat */
  readAs(seat) {
    keepOwnSeat(this.id, seat);
    Object.assign(this, { own: seat, side: seat ?? this.side, open: seat === null });
    this.#changed();
  }

  /** The match as a state, with only what a review knows of it. @returns {State} */
  get state() {
    const round = this.steps[this.at]?.reviewed.round ?? null;
    /** @type {Partial<ReviewSummary | State>} */
    const known = { ...this.summary, seat: this.own, hand: [], round, previous: [] };
    return /** @type {State} */ (known);
  }

  /** @returns {Frame} */
  get frame() {
    const { reviewed, played, move } = this.steps[this.at];
    const hands = reviewed.hands[played].map((hand) => hand.split(" ").filter(Boolean));
    return { state: this.state, played, move, hands, side: this.side, open: this.open };
  }

  /** @param {ReviewedMove} move */
  stepOf(move) {
    return this.steps.findIndex((step) => step.move === move);
  }

  /** @param {Partial<Pick<Replay, "at" | "side" | "open">>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.at = Math.max(0, Math.min(this.at, this.steps.length - 1));
    this.#untouched = false;
    // Safari allows only a few changes of address a second.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#closed.aborted || setAddress(`${link("review", this.id)}#${this.at}`), ADDRESS_MS);
    this.#changed();
  }

  async #fetchAll() {
    while (!this.#closed.aborted && !this.complete) {
      let pause = 0;
      try {
        pause = (await this.#fetchNext()) ? 0 : POLL_MS;
        this.trouble = "";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        [this.trouble, pause] = [error.code, RETRY_MS];
      }
      if (!this.#closed.aborted) this.#changed();
      if (this.trouble === "no_review") return;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  /** Returns whether anything came. */
  async #fetchNext() {
    if (!this.summary) {
      const summary = await requestAnywhere(`/reviews/${this.id}`);
      if (await loadGame(summary.game, this.#closed)) this.summary = summary;
      return Boolean(this.summary);
    }
    const reviewed = await requestAnywhere(`/reviews/${this.id}/rounds/${this.rounds.length + 1}`);
    this.warmUp = "waiting" in reviewed ? reviewed.warm_up : undefined;
    if ("waiting" in reviewed) return false;
    this.rounds.push(reviewed);
    for (let played = 0; played <= reviewed.moves.length; played++)
      this.steps.push({ reviewed, played, move: reviewed.moves[played] });
    if (this.#untouched) this.#chooseStart();
    return true;
  }

  /** A record from a real table may begin with rounds, or with hands, that cannot be judged. */
  #chooseStart() {
    const first = this.moves.find(({ judged }) => judged !== false) ?? this.moves[0];
    const named = this.moves.find(({ round, number }) => `${round}.${number}` === this.#wanted) ?? first;
    const index = /^\d+$/.test(this.#wanted) ? Number(this.#wanted) : named ? this.stepOf(named) : 0;
    this.at = Math.min(index, this.steps.length - 1);
    const sideJudged = this.moves.some(({ seat, judged }) => seat === this.side && judged !== false);
    if (this.own === null && first && !sideJudged) this.side = first.seat;
  }
}
