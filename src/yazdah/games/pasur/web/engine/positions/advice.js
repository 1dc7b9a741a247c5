// A told position's moves, weighed by the kernels in each of its completions. It follows position.py and ranking.py.

import { estimated, moveToPlay, numbersIn, pooled } from "../../../../../web/engine/advice.js";
import { ascending, cardOf, cardsOf, without } from "../../../../../web/engine/cards.js";
import { distinct, mean, sortedBy } from "../../../../../web/engine/lists.js";
import { reason, valueOf } from "../../../../../web/engine/reasons.js";
import { conflict } from "../../../../../web/engine/refusing.js";
import { constants, judging } from "../manifest.js";
import { kernels } from "../module.js";
import { legalMoves, partsOf, poolAfter } from "../moves.js";
import { Finder } from "../review/findings.js";
import { winsMatch } from "../review/outcomes.js";
import { against, inFavour } from "../review/reasons.js";
import { isOpen, Search } from "../search.js";
import { chanceIn, nearTarget } from "../stakes.js";
import { dealOf, play, sidesOf, stateAsItLies, wholeRound } from "../states.js";
import { completions } from "./completions.js";
import { possibleMoments } from "./conflicts.js";
import { leaderAt, takenAt, takersAt } from "./known.js";

const { COMPLETIONS, WORLDS, FEWEST_WORLDS, PLAYOUTS } = constants.ranking;

/** @param {KnownDetails} told @returns {PasurKnown} */
function knownFrom({ options, players, hand, details }) {
  const zeros = distinct(sidesOf(options, players)).map(() => 0);
  const cards = (/** @type {string[]} */ names) => ascending(names.map(cardOf));
  const [lastTaker, deal, leader] = [details.last_taker, details.deal, details.leader].map(
    (text) => numbersIn(text)?.[0],
  );
  return {
    ...{ options, players, hand, lastTaker, deal, leader },
    pool: cards(details.pool),
    piles: details.piles?.map(cards),
    surs: numbersIn(details.surs) ?? zeros,
    scores: numbersIn(details.scores) ?? zeros,
    promised: /** @type {string[]} */ (details.line ?? [])
      .filter((_, turn) => turn % players)
      .map((move) => partsOf(move).card),
  };
}

/**
 * Nothing, if the line ends the match.
 * @param {PasurSeen} start @param {string[]} line @returns {PasurSeen | undefined}
 */
const afterLine = (start, line) =>
  kernels.scratch(() => {
    const state = stateAsItLies(start);
    if (line.some((move) => (play(state, move), state.over))) return undefined;
    return {
      ...start,
      hand: without(
        start.hand,
        line.map((move) => partsOf(move).card),
      ),
      pool: line.reduce(poolAfter, start.pool),
      piles: start.piles.map((_, side) => cardsOf(state.piles[side])),
      surs: start.surs.map((_, side) => Number(state.surs[side])),
      lastTaker: state.last_taker < 0 ? null : Number(state.last_taker),
      played: start.played + line.length,
    };
  });

/** @param {PasurKnown} known @param {number[]} moments @param {KnownDetails["details"]} details */
function assumptions(known, moments, details) {
  const among = (/** @type {number[]} */ numbers) => ascending(distinct(numbers));
  const deals = among(moments.map((played) => dealOf({ ...known, played })));
  const seats = among(moments.map((at) => leaderAt(known, at)));
  const withPiles = moments.filter((at) => takenAt(known, at));
  const sides = among(withPiles.flatMap((at) => takersAt(known, at)));
  return [
    deals.length > 1 && reason("deal", { first: deals[0], last: deals.at(-1) }),
    seats.length > 1 && reason("leader", { seats }),
    !known.piles && withPiles.length > 0 && reason("piles"),
    sides.length > 1 && reason("last_taker", { sides }),
    !details.surs && withPiles.length > 0 && reason("surs"),
    !details.scores && reason("scores"),
  ].flatMap((each) => each || []);
}

/**
 * @param {PasurSeen[]} views @param {string[]} moves @param {number} worlds @param {Draws} draws
 * @param {boolean} forMatch
 */
function weighed(views, moves, worlds, draws, forMatch) {
  const found = views.map((view) =>
    kernels.scratch(() => new Search(view, draws.bits(64), forMatch).weigh(moves, worlds)),
  );
  return {
    values: pooled(found.map(({ values }) => values)),
    worthOf: (/** @type {string} */ move) => mean(found.map(({ top, values }) => top - valueOf(move, values).loss)),
  };
}

/**
 * The move to play, and each move's chance of winning the match.
 * @param {PasurSeen[]} views @param {ReturnType<typeof weighed>} points @param {number} worlds @param {Draws} draws
 */
function forTheMatch(views, points, worlds, draws) {
  const moves = points.values.map(({ move }) => move);
  const stakes = weighed(views, moves, worlds, draws, true);
  const atOnce = moves.filter((move) => views.every((view) => winsMatch(view, move)));
  const chances = moves.map((move) =>
    atOnce.includes(move) ? 1 : estimated(judging, chanceIn(stakes.worthOf(move), points.worthOf(move))),
  );
  const wins = moves.map((move, place) => ({
    move,
    loss: Math.max(...chances) - chances[place],
    error: chanceIn(valueOf(move, stakes.values).error, 0),
  }));
  return {
    best:
      atOnce[0] ??
      moveToPlay(
        judging,
        moves[0],
        sortedBy(wins, ({ loss }) => loss),
      ),
    chances,
  };
}

/** @type {GameEngine["advise"]} */
export function advise(told, draws) {
  const [known, line] = [knownFrom(told), told.details.line ?? []];
  const moments = possibleMoments(known);
  /** @type {PasurSeen[]} */
  const views = [];
  let hasStart = false;
  for (const start of completions(known, moments, draws)) {
    const view = afterLine(start, line);
    hasStart = true;
    if (view && views.push(view) === COMPLETIONS) break;
  }
  if (!views.length) throw conflict(hasStart ? "pasur.line_wins" : "pasur.no_piles");

  const moves = legalMoves(views[0].hand, views[0].pool);
  const forMatch = nearTarget(views[0]) && moves.length > 1;
  const inAll = known.piles ? WORLDS : Math.min(WORLDS, Math.floor(PLAYOUTS / moves.length / (forMatch ? 2 : 1)));
  const worlds = Math.max(FEWEST_WORLDS, Math.floor(inAll / views.length));
  const points = weighed(views.map(wholeRound), moves, worlds, draws, false);
  const { best, chances } = forMatch
    ? forTheMatch(views, points, worlds, draws)
    : { best: points.values[0].move, chances: [] };
  /** @type {AdvisedMove[]} */
  const advised = points.values.map((value, place) => ({
    ...value,
    reason: null,
    ...(forMatch && { winning: chances[place] }),
  }));

  const first = /** @type {AdvisedMove} */ (valueOf(best, advised));
  const worse = advised.filter(
    ({ loss, winning = 0 }) =>
      loss - first.loss >= constants.reasons.LEAST_LOSS || (first.winning ?? 0) - winning >= 0.01,
  );
  kernels.scratch(() => {
    const finder = new Finder(views, draws, forMatch);
    first.reason = inFavour(
      finder,
      best,
      worse.map(({ move }) => move),
    );
    for (const value of worse) value.reason = against(finder, value.move, best);
  });
  return {
    moves: advised,
    best,
    expected: points.worthOf(advised[0].move),
    exact: Boolean(known.piles) && isOpen(views[0]) && advised.every(({ error }) => !error),
    assumed: assumptions(known, moments, told.details),
  };
}
