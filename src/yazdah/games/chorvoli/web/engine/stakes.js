// What the kernels need to value a round for the match. It follows bots/stakes.py and review/winning.py.

import { Draws } from "../../../../web/engine/draws.js";
import { count, range, remembered, sum, turned } from "../../../../web/engine/lists.js";
import { GROUPS } from "../groups.js";
import { constants } from "./manifest.js";
import { fitted, kernels, PLAYERS, run } from "./module.js";

/** @typedef {{gains: number[], chance: number}} Future */

const SEATS = range(PLAYERS);
/** By the takers of the four coins, two bits for each, how many each seat takes. */
const COINS = range(PLAYERS ** GROUPS).map((takers) =>
  SEATS.map((seat) => count(range(GROUPS), (showdown) => ((takers >> (2 * showdown)) & 3) === seat)),
);

/** @param {number[]} scores @param {number[]} gains */
const added = (scores, gains) => scores.map((score, seat) => score + gains[seat]);

/** The coins that so many rounds between equals can bring. @type {(rounds: number) => Future[]} */
const futuresOf = remembered((rounds) => {
  const { LISTED_ROUNDS, DRAWS } = constants.winning;
  const splits = Object.entries(fitted.splits).map(([coins, chance]) => ({ gains: [...coins].map(Number), chance }));
  if (!rounds) return [{ gains: SEATS.map(() => 0), chance: 1 }];
  if (rounds >= LISTED_ROUNDS) {
    // Each draw joins two halves, so that a long match costs little more than a short one.
    const [draws, halves] = [new Draws(String(rounds)), [Math.floor(rounds / 2), Math.ceil(rounds / 2)].map(futuresOf)];
    const chances = halves.map((half) => half.map(({ chance }) => chance));
    const drawn = (/** @type {Future[]} */ half, /** @type {number} */ at) =>
      (half.length === DRAWS ? draws.any(half) : draws.weighted(half, chances[at])).gains;
    return range(DRAWS).map(() => ({ gains: halves.map(drawn).reduce(added), chance: 1 / DRAWS }));
  }
  /** @type {Map<string, Future>} */
  const reached = new Map();
  for (const earlier of futuresOf(rounds - 1))
    for (const split of splits) {
      const gains = added(earlier.gains, split.gains);
      reached.set(String(gains), {
        gains,
        chance: (reached.get(String(gains))?.chance ?? 0) + earlier.chance * split.chance,
      });
    }
  return [...reached.values()];
});

/** @param {Pick<RoundSetting, "options" | "number">} round */
function laterRounds({ options, number }) {
  const futures = futuresOf(Number(options.rounds) - number);
  const gains = kernels.arrayOf(
    "i8",
    futures.flatMap((future) => future.gains),
    futures.length,
    PLAYERS,
  );
  return [
    gains,
    kernels.arrayOf(
      "f8",
      futures.map(({ chance }) => chance),
    ),
  ];
}

/** @param {ChorVoliSeen} view */
export const isClosing = ({ options, number }) => Number(options.rounds) - number < constants.stakes.CLOSING_ROUNDS;

/** By the takers of the four coins, counted from this seat. @param {ChorVoliSeen} view */
export function stakesOf(view) {
  const worth = kernels.arrayOf(
    "f8",
    COINS.map(([own]) => own),
  );
  if (isClosing(view))
    run.fill_closing_stakes(kernels.arrayOf("i8", turned(view.scores, view.seat)), ...laterRounds(view), worth);
  return { ...worth, shape: Array(GROUPS).fill(PLAYERS) };
}

/** This seat's chance of winning the match, by the same. @param {ChorVoliSeen} view */
export function chancesByTakers(view) {
  const [scores, later] = [turned(view.scores, view.seat), laterRounds(view)];
  const chanceWith = remembered((/** @type {number[]} */ coins) => run.winning_chance(added(scores, coins), ...later));
  return COINS.map((coins) => chanceWith(coins));
}

/** @type {GameEngine["winChances"]} */
export const winChances = (counted, scores) =>
  kernels.scratch(() => {
    const later = laterRounds(counted);
    const chances = SEATS.map((seat) => run.winning_chance(turned(scores, seat), ...later));
    return chances.map((chance) => chance / sum(chances));
  });
