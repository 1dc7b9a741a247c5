// A review's rounds as they arrive, and the reader's place among their steps.

import { Refusal, request } from "../core/api.js";
import { loadGame } from "../core/catalogue.js";
import { ownSeat } from "../core/matches.js";
import { setAddress } from "../core/navigation.js";

const POLL_MS = 400;
const RETRY_MS = 2500;
const ADDRESS_MS = 400;
const TURNING_POINTS = 5;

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
  /** The step that the address names, until its round has come. */
  #wanted = Number(location.hash.match(/^#(\d+)$/)?.[1] ?? 0);
  #addressTimer = 0;
  #changed;
  #closed;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} closed */
  constructor(id, changed, closed) {
    this.id = id;
    this.#changed = changed;
    this.#closed = closed;
    this.own = ownSeat(id);
    this.side = this.own ?? 0;
    this.open = this.own === null;
    this.#fetchAll();
  }

  get mistakes() {
    return this.rounds.flatMap(({ moves }) => moves.filter(({ mistake }) => mistake));
  }

  /** The costliest mistakes, in the order of play. */
  get turningPoints() {
    const costliest = this.mistakes.sort((a, b) => b.loss - a.loss).slice(0, TURNING_POINTS);
    return this.mistakes.filter((move) => costliest.includes(move));
  }

  /** The match as a state, with only what a review knows of it. @returns {State} */
  get state() {
    const { round } = this.steps[this.at].reviewed;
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
    this.#wanted = 0;
    // Safari allows only a few changes of address a second.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#closed.aborted || setAddress(`#${this.at}`), ADDRESS_MS);
    this.#changed();
  }

  async #fetchAll() {
    while (!this.#closed.aborted && this.rounds.length !== this.summary?.round_count) {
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
      const summary = await request(`/reviews/${this.id}`);
      if (await loadGame(summary.game, this.#closed)) this.summary = summary;
      return Boolean(this.summary);
    }
    const reviewed = await request(`/reviews/${this.id}/rounds/${this.rounds.length + 1}`);
    this.warmUp = "waiting" in reviewed ? reviewed.warm_up : undefined;
    if ("waiting" in reviewed) return false;
    this.rounds.push(reviewed);
    for (let played = 0; played <= reviewed.moves.length; played++)
      this.steps.push({ reviewed, played, move: reviewed.moves[played] });
    if (this.#wanted) this.at = Math.min(this.#wanted, this.steps.length - 1);
    return true;
  }
}
