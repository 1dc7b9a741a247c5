// A position with what was not given drawn at random. It follows positions/completions.py.

import { rankOf, without } from "../../../../../web/engine/cards.js";
import { distinct, range, sortedBy } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { JACK, legalMoves, partsOf } from "../moves.js";
import { POOL_SIZE } from "../states.js";
import { fromTheOpening } from "./conflicts.js";
import { freeIn, hasWon, leaderAt, moversAt, takenAt, takersAt } from "./known.js";

const { OUTLASTS, TRIES, TABLE } = constants.completions;

/** @param {PasurKnown} known @param {number[][]} piles @param {number | null} lastTaker @returns {PasurSeen} */
function snapshot(known, piles, lastTaker) {
  const { options, players, hand, pool, surs, scores } = known;
  const played = pool.length + piles.flat().length - POOL_SIZE;
  return {
    options,
    players,
    hand,
    pool,
    surs,
    scores,
    piles,
    lastTaker,
    played,
    seat: 0,
    leader: leaderAt(known, played),
  };
}

/** @param {PasurKnown} known @param {number[]} moments @param {Draws} draws */
export function* completions(known, moments, draws) {
  if (known.piles) {
    const takers = distinct(takersAt(known, moments[0]));
    for (const taker of takers.length ? takers : [null]) yield snapshot(known, known.piles, taker);
    return;
  }
  const fading = fromTheOpening(known.pool).length ? OUTLASTS : 1;
  const likely = range(TRIES / 2).map(() =>
    draws.weighted(
      moments,
      moments.map((moment) => fading ** moment),
    ),
  );
  for (const moment of [...likely, ...likely.map((_, turn) => moments[turn % moments.length])]) {
    const takers = takersAt(known, moment);
    const taker = takenAt(known, moment)
      ? draws.weighted(
          takers,
          takers.map((_, back) => 0.5 ** back),
        )
      : null;
    const piles = drawnPiles(known, moment, taker, draws);
    if (piles) yield snapshot(known, piles, taker);
  }
}

/**
 * Plays the free cards on an empty table, until the piles are full.
 * @param {PasurKnown} known @param {number} moment @param {number | null} taker @param {Draws} draws
 */
function drawnPiles(known, moment, taker, draws) {
  /** @type {number[][]} */
  const piles = known.scores.map(() => []);
  const turns = draws.shuffled(moversAt(known, moment));
  const owed = known.surs.flatMap((surs, side) => Array(Math.max(surs, +(side === taker))).fill(side));
  let room = takenAt(known, moment);
  /** @type {number[]} */
  let table = [];

  /** @param {number[]} cards @param {number[]} sides */
  function give(cards, sides) {
    const side = sides.find((each) => !hasWon(known, each, [...piles[each], ...cards]));
    if (side === undefined) return;
    piles[side].push(...cards);
    room -= cards.length;
    table = without(table, cards);
    for (const queue of [owed, turns]) if (queue.includes(side)) queue.splice(queue.indexOf(side), 1);
  }

  for (const card of draws.shuffled(freeIn(known))) {
    if (!room) break;
    const hauls = legalMoves([card], table.slice(-TABLE)).map((move) => partsOf(move).haul);
    const fitting = hauls.filter(({ length }) => length && (length === room || length < room - 1));
    table.push(card);
    if (fitting.length) give(draws.any(fitting), distinct([...owed, ...turns]));
  }
  const isJack = (/** @type {number} */ card) => rankOf(card) === JACK;
  for (const card of sortedBy(table, (each) => !isJack(each))) {
    const sweepers = range(piles.length).filter((side) => piles[side].some(isJack));
    if (room && rankOf(card) <= JACK) give([card], sweepers.length ? sweepers : isJack(card) && room > 1 ? turns : []);
  }
  return room || (taker !== null && !piles[taker].length) ? undefined : piles;
}
