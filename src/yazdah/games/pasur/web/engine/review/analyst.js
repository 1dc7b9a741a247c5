// Pasur's moves, valued by the kernels for a review. It follows review/analyst.py.

import { sortedBy } from "../../../../../web/engine/lists.js";
import { valueOf } from "../../../../../web/engine/reasons.js";
import { constants } from "../manifest.js";
import { kernels } from "../module.js";
import { legalMoves } from "../moves.js";
import { isOpen, Search } from "../search.js";
import { chanceIn, nearTarget } from "../stakes.js";
import { wholeRound } from "../states.js";
import { Finder } from "./findings.js";
import { winsMatch } from "./outcomes.js";
import { against, inFavour } from "./reasons.js";
import { Trial } from "./trial.js";
import { chancesByMargin } from "./winning.js";

/**
 * In the chance of winning. An error keeps its proportion to the loss.
 * @param {MoveValue[]} values @param {number[]} chances
 */
const shortfalls = (values, chances) =>
  values.map(({ move, loss, error }, place) => {
    const short = loss && Math.max(0, chances[0] - chances[place]);
    return { move, loss: short, error: short && (error * short) / loss };
  });

/** @type {GameEngine<PasurSeen>["weigh"]} */
export const weigh = (view, played, draws) =>
  kernels.scratch(() => {
    const moves = legalMoves(view.hand, view.pool);
    const winners = moves.filter((move) => winsMatch(view, move));
    /** A move that wins the match at once loses nothing. @param {Search} search */
    function raced(search) {
      const { values, top } = search.weigh(moves, constants.analyst.WORLDS, played);
      const all = values.map((value) => (winners.includes(value.move) ? { ...value, loss: 0, error: 0 } : value));
      return {
        top,
        values: sortedBy(
          all,
          ({ loss }) => loss,
          ({ error }) => error,
          ({ move }) => !winners.includes(move),
        ),
      };
    }

    const { values, top: expected } = raced(new Search(wholeRound(view), draws.bits(64)));
    let marginOf = (/** @type {string} */ move) => expected - valueOf(move, values).loss;
    if (!winners.length && !(nearTarget(view) && (moves.length > 1 || isOpen(view)))) {
      const chances = chancesByMargin(
        view,
        values.map(({ move }) => marginOf(move)),
      );
      return { values, expected, winChance: chances[0], wins: shortfalls(values, chances) };
    }

    const { values: stakes, top } = raced(new Search(view, draws.bits(64), true));
    if (isOpen(view)) {
      const trial = new Trial([view], draws, true);
      marginOf = (move) => trial.batch(move, 0)[0].margin;
    }
    const chances = stakes.map(({ move, loss }) => (winners.includes(move) ? 1 : chanceIn(top - loss, marginOf(move))));
    return { values, expected, winChance: chances[0], wins: shortfalls(stakes, chances), stakes };
  });

/** @type {GameEngine<PasurSeen>["whyWorse"]} */
export const whyWorse = (view, played, best, draws) =>
  kernels.scratch(() => against(new Finder([view], draws, "win_loss" in played), played.move, best.move));

/** @type {GameEngine<PasurSeen>["whyGood"]} */
export function whyGood(view, { move }, rivals, draws) {
  const finder = new Finder(
    [view],
    draws,
    rivals.some((rival) => "win_loss" in rival),
  );
  return kernels.scratch(() =>
    inFavour(
      finder,
      move,
      rivals.map((rival) => rival.move),
    ),
  );
}
