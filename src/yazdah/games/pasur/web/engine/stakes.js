// Playing for the match: what the kernels need of bots/stakes.py.

import { constants, presets } from "./manifest.js";
import { equities, seatingOf } from "./module.js";

const { SURS_A_ROUND, MATCH, ASIDE, HALF_ASIDE } = constants.stakes;

/** @param {Options} options */
const roundWorth = ({ ten_of_diamonds, sur_points }) =>
  constants.turns.POINTS_A_ROUND + Number(ten_of_diamonds) + SURS_A_ROUND * Number(sur_points);

/** Whether this round may well end the match. @param {PasurSeen} view */
export const nearTarget = ({ options, scores, surs }) =>
  scores.some(
    (score, side) => score + surs[side] * Number(options.sur_points) + roundWorth(options) >= Number(options.target),
  );

/** @param {KernelRecord} work @param {Options} options @param {number} players */
export function setStakes(work, options, players) {
  const preset = options.early_finish ? "traditional" : "basic";
  work.for_match = true;
  work.equity = equities[`${seatingOf(options, players)}-${preset}`];
  work.away_scale = roundWorth(presets[preset]) / roundWorth(options);
}

/**
 * Of winning the match, from a move's stake and the margin that it expects.
 * @param {number} stake @param {number} expected
 */
export const chanceIn = (stake, expected) =>
  Math.min(1, Math.max(0, (stake - (ASIDE * expected) / (Math.abs(expected) + HALF_ASIDE)) / MATCH));
