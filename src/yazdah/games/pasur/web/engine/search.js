// From a seat's view to the search's records. A search lives until the scratch memory around it is freed.

import { bitsOf } from "../../../../web/engine/cards.js";
import { range } from "../../../../web/engine/lists.js";
import { constants } from "./manifest.js";
import { kernels, networks, run, seatingOf } from "./module.js";
import { packed } from "./moves.js";
import { setStakes } from "./stakes.js";
import { dealOf, dealsFor, HAND_SIZE, POOL_SIZE, stateAsItLies, stateBefore } from "./states.js";

/** Searches for points and for the match, with and without an early finish, may be open at once. */
const workspaces = range(4).map(() => ({ work: kernels.record("workspace"), purpose: "" }));

/** What it remembers only saves time. @param {PasurSeen} view @param {boolean} forMatch */
function workspaceFor({ options, players, scores }, forMatch) {
  const [kept, purpose] = [
    workspaces[2 * +forMatch + +options.early_finish],
    JSON.stringify([options, players, scores]),
  ];
  if (kept.purpose !== purpose) {
    kept.purpose = purpose;
    kept.work.bytes.fill(0);
    kept.work.caching = true;
    if (forMatch) setStakes(kept.work, options, players);
  }
  return kept.work;
}

/** Two players' last deal, where the unseen cards are the other hand. @param {PasurSeen} view */
export const isOpen = (view) => view.players === 2 && dealOf(view) === dealsFor(2);

export class Search {
  /** @param {PasurSeen} view @param {bigint} seed */
  constructor(view, seed, forMatch = false) {
    const { options, players, history } = view;
    const reading = (this.reading = kernels.record("reading"));
    this.network = networks[seatingOf(options, players)];
    this.work = workspaceFor(view, forMatch);
    const before = reading.before;
    if (history) {
      const start = { pool: bitsOf(history.opening), dealt: HAND_SIZE * players + POOL_SIZE, seat: view.leader };
      before[0].bytes = Object.assign(stateBefore(view), start).bytes;
      Object.assign(reading, { moves: history.moves.map(packed), plays: history.moves.length });
      run.replay(reading, this.network, this.work);
    } else before[0].bytes = stateAsItLies(view).bytes;
    this.state = before[Number(reading.plays)];
    this.state.hands[view.seat] = bitsOf(view.hand);
    this.state.rng = seed;
  }

  /** The runners, and the room that their race needs. @param {bigint[]} moves @param {number} worlds */
  race(moves, worlds) {
    const runners = kernels.array("runner", moves.length);
    moves.forEach((move, place) => (runners.items[place].move = move));
    return [runners, kernels.array("f8", moves.length, worlds), kernels.array("state", constants.race.BATCH)];
  }

  /**
   * Each move's loss, and the value of the best. The search stops once the loss of `watched` is known well enough.
   * @param {string[]} moves @param {number} worlds @param {string} [watched]
   */
  weigh(moves, worlds, watched) {
    const race = this.race(moves.map(packed), worlds);
    /** @type {KernelRecord[]} */
    const runners = race[0].items;
    if (watched) runners[moves.indexOf(watched)].watched = true;
    run.weigh(this.reading, ...race, this.network, this.work);
    /** @type {MoveValue[]} */
    const values = runners.map(({ loss, error }, place) => ({ move: moves[place], loss, error }));
    return { values, top: Math.max(...runners.filter(({ running }) => running).map(({ value }) => value)) };
  }

  /** @param {number} count */
  sampleWorlds(count) {
    const worlds = kernels.array("state", count);
    run.sample_worlds(this.reading, worlds, count, this.network, this.work);
    return worlds;
  }
}
