// The shipped puzzles, and the verdict on an answer. It follows server/practice/grading.py.

import { Draws } from "./draws.js";
import { remembered } from "./lists.js";
import { valueOf } from "./reasons.js";
import { legalMove, replayed, stateOf, withMove } from "./referee.js";
import { fetched, Refused } from "./refusing.js";
import { coachFor, reviewMove } from "./reviews.js";

const RULES = "traditional";

/** @typedef {ListedPuzzle & {seat: number, best: string[], tempting: string, start: PlayedMatch}} ShippedPuzzle */

/** @type {(game: string, players: number) => Promise<ShippedPuzzle[]>} */
export const library = remembered(async (game, players) => {
  const text = await (await fetched(new URL(`../../games/${game}/web/engine/puzzles.txt`, import.meta.url))).text();
  const seats = Array(players).fill({ name: null, bot: null });
  const words = (/** @type {string} */ cell) => cell.split(" ").filter(Boolean);
  return text
    .split("\n")
    .slice(1, -1)
    .map((line) => {
      const [id, rating, themes, exact, seat, best, tempting, deck, moves] = line.split("\t");
      const start = { game, rules: RULES, options: {}, seats, rounds: [{ deck, moves: words(moves) }] };
      return {
        id,
        rating: +rating,
        themes: words(themes),
        exact: exact === "1",
        seat: +seat,
        best: words(best),
        tempting,
        start,
      };
    });
});

/** @param {GameEngine} game @param {ShippedPuzzle} puzzle @param {PlayedMatch} match @returns {State} */
export const posed = (game, { seat }, match) => ({ ...stateOf(game, match, seat), turn: 0 });

/** @param {GameEngine} game @param {ShippedPuzzle} puzzle @param {string[]} moves @returns {Grade} */
export function grade(game, puzzle, moves) {
  const { seat, exact, best, start, themes } = puzzle;
  let match = start;
  /** @param {Grade["outcome"]} outcome @param {ReviewedMove} verdict */
  const ended = (outcome, verdict) => ({ outcome, state: posed(game, puzzle, match), verdict, themes });
  const goesOn = () => exact && replayed(game, match).toAct.length > 0;

  if (!moves.length) return ended("shown", praised(game, puzzle, best[0]));
  for (const [turn, text] of moves.entries()) {
    if (turn && !goesOn()) throw new Refused("bad_request");
    const move = legalMove(game, match, seat, text);
    const keepsTheBest = () =>
      !valueOf(move, coachFor(game, stateOf(game, match, seat)).judge(move).weighing.values).loss;
    if (!(turn ? keepsTheBest() : best.includes(move))) return ended("wrong", blamed(game, match, seat, move));
    if (exact) match = defended(game, withMove(game, match, seat, move), seat);
  }
  if (goesOn()) return { outcome: "going_on", state: posed(game, puzzle, match) };
  return ended("right", praised(game, puzzle, legalMove(game, start, seat, moves[0])));
}

/**
 * The seed is fixed, so that a line can be sent again.
 * @param {GameEngine} game @param {PlayedMatch} match @param {number} seat @returns {PlayedMatch}
 */
function defended(game, match, seat) {
  const [mover] = replayed(game, match).toAct;
  if (mover === undefined || mover === seat) return match;
  const move = game.choose(game.viewOf(stateOf(game, match, mover)), game.judging.strongestLevel, new Draws("0"));
  return defended(game, withMove(game, match, mover, move), seat);
}

/**
 * With a reason, even where a review would let the move pass.
 * @param {GameEngine} game @param {PlayedMatch} position @param {number} seat @param {string} move
 */
function blamed(game, position, seat, move) {
  const reviewed = { ...reviewMove(game, position, seat, move), praise: null };
  if (reviewed.reason || reviewed.advised === move) return reviewed;
  const coach = coachFor(game, stateOf(game, position, seat));
  const verdict = coach.judge(move);
  return verdict.ranking[0].move === move
    ? reviewed
    : { ...reviewed, mistake: true, reason: coach.whyMistaken(verdict) };
}

/** Set against the tempting move. @param {GameEngine} game @param {ShippedPuzzle} puzzle @param {string} move */
function praised(game, { start, seat, tempting }, move) {
  const coach = coachFor(game, stateOf(game, start, seat));
  const praise = coach.whyGood(coach.judge(move), tempting);
  return { ...reviewMove(game, start, seat, move), mistake: false, reason: null, praise, best: move, advised: move };
}
