// A match reviewed, in the wire's form. Each move is judged on its player's state alone.

import { bestFirst, Coach, judgedValue } from "./coach.js";
import { Draws } from "./draws.js";
import { range } from "./lists.js";
import { valueOf } from "./reasons.js";
import { before, described, legalMove, replayed, stateOf } from "./referee.js";
import { Refused } from "./refusing.js";

/** Lets a bot's move, which someone is waiting for, go first. */
const giveWay = () => new Promise((resolve) => setTimeout(resolve));

/** Nothing hidden may reach its draws. @param {GameEngine} game @param {State} state */
export const coachFor = (game, state) =>
  new Coach(game, state, new Draws(`${state.round?.number} ${state.seat} ${state.hand.join(" ")}`));

/**
 * @param {GameEngine} game @param {PlayedMatch} position @param {number} seat @param {string} move
 * @returns {ReviewedMove}
 */
export function reviewMove(game, position, seat, move) {
  const coach = coachFor(game, stateOf(game, position, seat));
  const verdict = coach.judge(move);
  const { weighing, ranking } = verdict;
  const values = bestFirst(weighing.values, move);
  const [played, win, cost] = [values, weighing.wins, ranking].map((each) => valueOf(move, each));
  return {
    round: position.rounds.length,
    number: position.rounds[position.rounds.length - 1].moves.length + 1,
    seat,
    move,
    best: values[0].move,
    loss: played.loss,
    error: played.error,
    expected: weighing.expected,
    mistake: verdict.isMistake,
    reason: verdict.isMistake ? coach.whyMistaken(verdict) : null,
    values: values.map((value) => judgedValue(verdict, value.move)),
    covered: false,
    hinted: false,
    judged: true,
    advised: ranking[0].move,
    for_match: verdict.forMatch,
    cost: cost.loss,
    cost_error: cost.error,
    praise: coach.praise(verdict),
    win_chance: weighing.winChance,
    win_loss: win.loss,
    win_error: win.error,
  };
}

/** @param {GameEngine} game @param {PlayedMatch} match @returns {ReviewedMatch} */
export function summarise(game, match) {
  const { options, sides, next, winners } = replayed(game, match);
  const { rules, seats, rounds } = match;
  return { game: match.game, rules, options, seats, sides, scores: next.scores, winners, round_count: rounds.length };
}

/** @param {GameEngine} game @param {PlayedMatch} match @param {number} number @returns {Promise<ReviewedRound>} */
export async function reviewRound(game, match, number) {
  if (!match.rounds[number - 1]) throw new Refused("not_found");
  const { deck, moves, hinted = [] } = match.rounds[number - 1];
  const { rounds, next, winners } = replayed(game, before(match, number, moves.length + 1));
  const round = rounds[number - 1];
  const { setting, movers, count } = round;
  const reviewed = [];
  for (const [place, move] of moves.entries()) {
    const found = reviewMove(game, before(match, number, place + 1), movers[place], move);
    reviewed.push(hinted.includes(place + 1) ? { ...found, hinted: true, praise: null } : found);
    await giveWay();
  }
  const luck = game.luck?.(setting, deck.split(" "), moves);
  const decided = next.scores.map((_, side) => Number(winners.includes(side)) / winners.length);
  return {
    round: described(round),
    hands: range(moves.length + 1).map((made) =>
      game.round(setting, deck.split(" "), moves.slice(0, made)).hands.map((hand) => hand.join(" ")),
    ),
    moves: reviewed,
    deal_values: luck?.deals ?? [],
    engine: game.judging.engine,
    win_chances: winners.length ? decided : count ? game.winChances(setting, next.scores) : [],
    final_value: luck && moves.length ? luck.final : null,
    stopped_early: Boolean(luck && moves.length) && round.hands.some((hand) => hand.length > 0),
  };
}

/** @param {GameEngine} game @param {PlayedMatch} match @param {RetryRequest} asked */
export function retry(game, match, { round, number, move }) {
  const seat = replayed(game, match).rounds[round - 1]?.movers[number - 1];
  if (seat === undefined) throw new Refused("not_found");
  const position = before(match, round, number);
  return move ? reviewMove(game, position, seat, legalMove(game, position, seat, move)) : stateOf(game, position, seat);
}
