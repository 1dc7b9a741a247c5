// What follows from a told position by counting. A moment is the number of cards played in the round.

import { bitsOf, DECK, without } from "../../../../../web/engine/cards.js";
import { kernels, run } from "../module.js";
import { POOL_SIZE, sidesOf, stateBefore } from "../states.js";

/** The cards that may be in a pile. @param {PasurKnown} known */
export const freeIn = ({ hand, pool, promised }) => without(DECK, [...hand, ...pool, ...promised]);

/** @param {PasurKnown} known @param {number} moment */
export const leaderAt = ({ players }, moment) => (players - (moment % players)) % players;

/** How many cards the piles hold. @param {PasurKnown} known @param {number} moment */
export const takenAt = ({ pool }, moment) => POOL_SIZE + moment - pool.length;

/** The side that made each play, the latest first. @param {PasurKnown} known @param {number} moment */
export const moversAt = (known, moment) =>
  Array.from({ length: moment }, (_, back) => sidesOf(known.options, known.players)[leaderAt(known, back + 1)]);

/** For each play that may have been the last capture, its side. @param {PasurKnown} known @param {number} moment */
export const takersAt = (known, moment) =>
  moversAt(known, moment)
    .slice(0, known.pool.length + 1)
    .filter((side) => side === (known.lastTaker ?? side) && known.piles?.[side].length !== 0);

/**
 * Whether `early_finish` would have ended the match.
 * @param {PasurKnown} known @param {number} side @param {number[]} pile
 */
export function hasWon(known, side, pile) {
  const { options, scores, surs } = known;
  if (!options.early_finish || Math.max(...scores) >= Number(options.target)) return false;
  return kernels.scratch(() => {
    const state = Object.assign(stateBefore({ ...known, leader: 0 }), { surs });
    state.piles[side] = bitsOf(pile);
    return scores[side] + run.sure_points(state, side) >= Number(options.target);
  });
}
