// A match from its decks and moves: whose turn it is, the next deal, and what each seat may be told.

import { hashDice } from "../deal/dice.js";
import { DECK, nameOf } from "./cards.js";
import { count, distinct, range } from "./lists.js";
import { Refused } from "./refusing.js";

/** @param {GameEngine} game @param {{rules?: string, options?: object | null}} chosen @returns {Options} */
export const optionsOf = ({ presets }, { rules = "basic", options }) => ({ ...presets[rules], ...options });

/**
 * Each round with its setting, and the setting that the next would have.
 * @param {GameEngine} game @param {PlayedMatch} match
 */
export function replayed(game, match) {
  const [options, players] = [optionsOf(game, match), match.seats.length];
  const sides = game.sides(options, players);
  /** @type {RoundSetting} */
  let next = { options, players, number: 1, leader: 0, scores: distinct(sides).map(() => 0) };
  const rounds = match.rounds.map(({ deck, moves }) => {
    const [setting, round] = [next, game.round(next, deck.split(" "), moves)];
    const { count } = round;
    if (count) {
      const scores = setting.scores.map((score, side) => score + count.points[side]);
      next = { ...setting, number: setting.number + 1, leader: count.nextLeader, scores };
    }
    return { ...round, setting };
  });
  const { resigned } = match;
  const winners = resigned === undefined ? (rounds.at(-1)?.count?.winners ?? []) : [1 - sides[resigned]];
  return { options, sides, rounds, next, winners, toAct: winners.length ? [] : (rounds.at(-1)?.toAct ?? []) };
}

/**
 * The match before a move. Both numbers count from 1.
 * @param {PlayedMatch} match @param {number} round @param {number} move
 */
export function before({ game, rules, options, seats, rounds }, round, move) {
  const { deck, moves } = rounds[round - 1];
  return {
    game,
    rules,
    options,
    seats,
    rounds: [...rounds.slice(0, round - 1), { deck, moves: moves.slice(0, move - 1) }],
  };
}

/**
 * The move as a record writes it.
 * @param {GameEngine} game @param {PlayedMatch} match @param {number} seat @param {string} text
 */
export function legalMove(game, match, seat, text) {
  const { rounds, toAct } = replayed(game, match);
  if (!toAct.includes(seat)) throw new Refused("wrong_turn");
  const move = rounds[rounds.length - 1].read(text, seat);
  if (!move) throw new Refused("illegal_move");
  return move;
}

/**
 * @param {GameEngine} game @param {PlayedMatch} match @param {number} seat @param {string} text @returns {PlayedMatch}
 */
export function withMove(game, match, seat, text) {
  const [move, last] = [legalMove(game, match, seat, text), match.rounds[match.rounds.length - 1]];
  return { ...match, rounds: [...match.rounds.slice(0, -1), { ...last, moves: [...last.moves, move] }] };
}

/**
 * With rounds dealt until somebody is to act, or it is over.
 * @param {GameEngine} game @param {PlayedMatch} match @param {string} seed @returns {PlayedMatch}
 */
export function dealtOn(game, match, seed) {
  const { options, toAct, winners, next } = replayed(game, match);
  if (toAct.length || winners.length) return match;
  const [ordered, dice] = [DECK.map(nameOf), hashDice(seed, [], next.number)];
  const deck = game.shuffle.deck?.(ordered, dice, { seats: match.seats, options }) ?? dice.shuffled(ordered);
  return dealtOn(game, { ...match, rounds: [...match.rounds, { deck: deck.join(" "), moves: [] }] }, seed);
}

/** @param {ReturnType<typeof replayed>["rounds"][number]} round @returns {Round} */
export function described({ setting: { number, leader, scores }, count, described }) {
  return { number, leader, scores, points: count?.points ?? null, ...described() };
}

/** @param {GameEngine} game @param {PlayedMatch} match @param {number | null} seat @returns {State} */
export function stateOf(game, match, seat) {
  const { options, sides, rounds, next, winners, toAct } = replayed(game, match);
  const latest = rounds[rounds.length - 1];
  // A round can end as it is dealt, so one move may bring several that the players have yet to see.
  const unseenFrom =
    range(rounds.length - 1)
      .reverse()
      .find((place) => rounds[place].movers.length) ?? 0;
  const movers = rounds.flatMap((round) => round.movers);
  return {
    type: "state",
    table: "",
    version: movers.length,
    status: winners.length ? "finished" : "playing",
    game: match.game,
    rules: match.rules,
    options,
    host: null,
    seats: match.seats.map(({ name, bot }, number) => ({
      name,
      bot,
      number,
      ready: true,
      connected: true,
      covered: false,
    })),
    sides,
    to_act: toAct,
    scores: next.scores,
    rounds: rounds.flatMap(({ count }) => (count ? [count.points] : [])),
    winners,
    round: described(latest),
    previous: rounds.slice(unseenFrom, -1).map(described),
    clock: null,
    time_left: null,
    commitment: "",
    nonces: [],
    seed: null,
    resigned: match.resigned ?? null,
    rematch: null,
    follows: null,
    warming_up: false,
    unrated: null,
    strangers: false,
    seat,
    turn: count(movers, (mover) => mover === seat),
    ...latest.seenBy(seat, seat !== null && toAct.includes(seat)),
  };
}
