// What the games' advice on a position shares. It follows core/positions.py.

import { greatest, mean, range, sortedBy, standardError, sum } from "./lists.js";
import { valueOf } from "./reasons.js";

/** @typedef {GameEngine["judging"]} Judging */

/** Never quite 0 or 1, since samples prove neither. @param {Judging} judging @param {number} chance */
export const estimated = ({ positions: { LEAST_DOUBT } }, chance) =>
  Math.min(1 - LEAST_DOUBT, Math.max(LEAST_DOUBT, chance));

/** Noise must not cost points. @param {Judging} judging @param {string} richest @param {MoveValue[]} wins */
export function moveToPlay({ positions: { LEAST_WIN_LOSS, STANDARD_ERRORS } }, richest, wins) {
  const { loss, error } = valueOf(richest, wins);
  return loss >= Math.max(LEAST_WIN_LOSS, STANDARD_ERRORS * error) ? wins[0].move : richest;
}

/** The same moves' values in several completions, as one list with the best first. @param {MoveValue[][]} weighed */
export function pooled(weighed) {
  const byMove = weighed[0].map(({ move }) => weighed.map((values) => valueOf(move, values)));
  const best = greatest(byMove, (found) => -sum(found.map(({ loss }) => loss)));
  /** @type {MoveValue[]} */
  const merged = byMove.map((found) => {
    const [{ move, chances }] = found;
    const gaps = found.map(({ loss }, place) => loss - best[place].loss);
    const within = found === best ? 0 : mean(found.map(({ error }, place) => Math.max(error, best[place].error) ** 2));
    return {
      move,
      loss: Math.max(0, mean(gaps)),
      error: Math.max(Math.sqrt(within / gaps.length), gaps.length > 1 ? standardError(gaps, 1) : 0),
      ...(chances && {
        chances: range(chances.length).map((coin) => mean(found.map((each) => each.chances?.[coin] ?? 0))),
      }),
    };
  });
  return sortedBy(
    merged,
    ({ loss }) => loss,
    ({ error }) => error,
  );
}

/** A detail that the page sends as numbers with commas between them. @param {unknown} text */
export const numbersIn = (text) => (text === undefined ? undefined : String(text).split(",").map(Number));
