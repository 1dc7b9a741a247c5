// What a move takes, and what it leaves for the next player.

import { bitsOf, rankOf } from "../../../../../web/engine/cards.js";
import { distinct } from "../../../../../web/engine/lists.js";
import { kernels, run } from "../module.js";
import { legalMoves, packed, partsOf, poolAfter } from "../moves.js";
import { endedEarly, play, sidesOf, stateAsItLies, unseenIn } from "../states.js";

/** @param {PasurSeen} view @param {string} move */
export const outcomeOf = (view, move) =>
  kernels.scratch(() => {
    const state = stateAsItLies(view);
    const [sur, pool, isOver] = [play(state, move), poolAfter(view.pool, move), Boolean(state.over)];
    const theirSurCounts = run.sur_goes_to(state, sidesOf(view.options, view.players)[Number(state.seat)]) >= 0;
    /** The unseen cards with such a reply. @param {(reply: string) => unknown} wanted */
    const replying = (wanted) =>
      distinct(
        legalMoves(isOver ? [] : unseenIn(view), pool)
          .filter(wanted)
          .map((reply) => partsOf(reply).card),
      );
    return {
      pool,
      makesSur: sur === "scored" || sur === "cancelled",
      winsMatch: endedEarly(state),
      surCards: () => replying((reply) => theirSurCounts && run.clears(packed(reply), bitsOf(pool))),
      takersOf: (/** @type {number} */ card) => replying((reply) => partsOf(reply).taken.includes(card)),
    };
  });

/** At once, by `early_finish`. @param {PasurSeen} view @param {string} move */
export const winsMatch = (view, move) => Boolean(view.options.early_finish) && outcomeOf(view, move).winsMatch;

/** @param {number[]} cards */
export const pips = (cards) => cards.reduce((total, card) => total + rankOf(card), 0);
