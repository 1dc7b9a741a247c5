// The gap between two moves, split into the parts of the count. It follows review/parts.py.

import { without } from "../../../../../web/engine/cards.js";
import { greatest, highest, mean, range, remembered, standardError, sum } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { cardPoints, CLUBS, CLUBS_POINTS, clubsIn } from "../moves.js";

/** @import { Trial } from "./trial.js" */

export const PARTS = /** @type {const} */ (["clubs", "surs", "cards", "last_capture"]);

/**
 * By side, the chance of the points for clubs.
 * @type {(held: number[], toCome: number, toThird: boolean) => number[]}
 */
const race = remembered((held, toCome, toThird) => {
  const most = highest(held);
  if (!toCome)
    return held.map((_, side) => Number(most.length === 1 ? most[0] === side : toThird && !most.includes(side)));
  const ways = held.map((_, gaining) =>
    race(
      held.map((clubs, side) => clubs + +(side === gaining)),
      toCome - 1,
      toThird,
    ),
  );
  return held.map((_, side) => mean(ways.map((chances) => chances[side])));
});

/** @param {Trial} trial @param {Playout} playout @param {number[][]} piles */
const mostClubs = ({ view }, playout, piles = playout.piles) =>
  race(
    piles.map(clubsIn),
    CLUBS.length - clubsIn(playout.piles.flat()),
    view.options.clubs_tie === "third" && piles.length === 3,
  );

/** That the mover's side gets the points for clubs. @param {Trial} trial @param {Playout[]} playouts */
export const chanceOfClubs = (trial, playouts) =>
  mean(playouts.map((playout) => mostClubs(trial, playout)[trial.side]));

/**
 * By part. The leftovers are one of their own where the last capture changes hands.
 * @param {Trial} trial @param {Playout[]} both
 */
function gapsIn(trial, both) {
  const { options } = trial.view;
  const changesHands = (both[0].lastTaker === trial.side) !== (both[1].lastTaker === trial.side);
  /** @param {number[]} bySide */
  const margin = (bySide) =>
    sum(bySide.map((points, side) => points * (side === trial.side ? 1 : -1 / (bySide.length - 1))));
  const [better, worse] = both.map((playout) => {
    const captured = playout.piles.map((pile) => (changesHands ? without(pile, playout.leftovers) : pile));
    const [[clubs, cards], [allClubs, allCards]] = [captured, playout.piles].map((piles) => [
      mostClubs(trial, playout, piles).map((chance) => CLUBS_POINTS * chance),
      piles.map((pile) => cardPoints(options, pile)),
    ]);
    const surs = playout.surs.map((held) => held * Number(options.sur_points));
    return [
      clubs,
      surs,
      cards,
      clubs.map((_, side) => allClubs[side] + allCards[side] - clubs[side] - cards[side]),
    ].map(margin);
  });
  return better.map((points, part) => points - worse[part]);
}

/** The play-outs of both moves, and by part what the better one gains. @param {Trial} trial @param {string[]} moves */
export function split(trial, moves) {
  for (let batches = 1; ; batches++) {
    const playouts = moves.map((move) => range(batches).flatMap((number) => trial.batch(move, number)));
    const gaps = playouts[0].map((better, world) => gapsIn(trial, [better, playouts[1][world]]));
    const parts = PARTS.map((_, part) => mean(gaps.map((gap) => gap[part])));
    const largest = greatest(range(PARTS.length), (part) => parts[part]);
    const isClear = PARTS.every((_, part) => {
      const leads = gaps.map((gap) => gap[largest] - gap[part]);
      return mean(leads) >= constants.parts.CLEARLY * standardError(leads);
    });
    if (isClear || batches === trial.batches) return { playouts, parts, largest };
  }
}
