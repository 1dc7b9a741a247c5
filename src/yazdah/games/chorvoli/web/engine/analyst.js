// Arrangements, valued by the kernels for a review. It follows review/analyst.py.

import { bitsOf } from "../../../../web/engine/cards.js";
import { count, distinct, greatest, mean, range, sortedBy, standardError, sum } from "../../../../web/engine/lists.js";
import { GROUPS, parseMove } from "../groups.js";
import { leaderFor } from "./bots.js";
import { candidates, takers } from "./layouts.js";
import { constants } from "./manifest.js";
import { kernels, levelLookup, levelsOf, opponentStyles, PLAYERS, run, workspace } from "./module.js";
import { chancesByTakers, isClosing, stakesOf } from "./stakes.js";

const { WORLDS } = constants.analyst;

/** @type {GameEngine<ChorVoliSeen>["weigh"]} */
export const weigh = (view, played, draws) =>
  kernels.scratch(() => {
    const { hand, options } = view;
    const moves = distinct([...candidates(hand, options), played]);
    const [hands, theirs] = [
      kernels.array("i8", WORLDS, PLAYERS - 1),
      kernels.array("i8", WORLDS, PLAYERS - 1, GROUPS),
    ];
    run.sample_worlds(
      bitsOf(hand),
      levelLookup(options),
      opponentStyles(options),
      draws.bits(63),
      workspace,
      hands,
      theirs,
    );
    const found = takers(
      moves.map((move) => levelsOf(parseMove(move), options)),
      theirs,
      leaderFor(view),
      options,
    );
    // By move and world, the takers of the four coins, two bits for each and the first highest.
    const outcomes = moves.map((_, row) =>
      range(WORLDS).map((world) => {
        const at = (row * WORLDS + world) * GROUPS;
        return (found[at] << 6) | (found[at + 1] << 4) | (found[at + 2] << 2) | found[at + 3];
      }),
    );
    const wins = (/** @type {number} */ outcome, /** @type {number} */ coin) => ((outcome >> (6 - 2 * coin)) & 3) === 0;
    const chances = outcomes.map((own) =>
      range(GROUPS).map((coin) => count(own, (outcome) => wins(outcome, coin)) / WORLDS),
    );

    const coinsIn = range(PLAYERS ** GROUPS).map((outcome) => count(range(GROUPS), (coin) => wins(outcome, coin)));
    const [coins, winning, stakes] = [coinsIn, chancesByTakers(view), stakesOf(view).items].map((worth) =>
      outcomes.map((own) => own.map((outcome) => worth[outcome])),
    );
    const [best, advised] = [coins, stakes].map((worths) => greatest(range(moves.length), (row) => sum(worths[row])));
    /** @param {number[][]} worths @param {number} top */
    function ranked(worths, top) {
      const values = moves.map((move, row) => {
        const gaps = worths[top].map((worth, world) => worth - worths[row][world]);
        return { move, loss: Math.max(0, mean(gaps)), error: standardError(gaps, 1), chances: chances[row] };
      });
      return sortedBy(values, ({ loss }) => loss);
    }
    return {
      values: ranked(coins, best),
      expected: mean(coins[best]) - 1,
      winChance: mean(winning[advised]),
      wins: ranked(winning, advised),
      stakes: isClosing(view) ? ranked(stakes, advised) : undefined,
    };
  });
