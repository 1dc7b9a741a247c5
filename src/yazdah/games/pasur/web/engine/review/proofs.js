// The short lines that show a reason at work. It follows review/proofs.py.

import { rankOf } from "../../../../../web/engine/cards.js";
import { count, greatest } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { kernels } from "../module.js";
import { textOf } from "../moves.js";
import { play, stateAsItLies } from "../states.js";

/** @import { Trial } from "./trial.js" */

/**
 * For the better move and the worse. `events` marks the moves that decide.
 * @param {Trial} trial @param {Playout[][]} playouts @param {Marks[]} events @returns {Line[]}
 */
export function proofs(trial, playouts, events) {
  // With several guesses, the reply's card might lie in a pile that was only guessed.
  if (trial.views.length > 1) return [];
  const found = playouts.map((own, at) => {
    if (!trial.exact) return likeliest(trial, own, events[at], events[1 - at], at === 0);
    return own[0].turns.slice(0, events[at][0].map(Boolean).lastIndexOf(true) + 1 || undefined);
  });
  return found
    .filter((turns) => turns.length)
    .map((turns) => ({
      moves: turns.map(textOf),
      seats: turns.map((_, turn) => trial.seatAt(turn)),
      exact: trial.exact,
    }));
}

/**
 * The commonest way to the event by the mover's next turn, in worlds where the other move has none.
 * @param {Trial} trial @param {Playout[]} playouts @param {Marks} events @param {Marks} otherwise @param {boolean} ours
 */
function likeliest(trial, playouts, events, otherwise, ours) {
  const lines = playouts.flatMap((playout, world) => {
    const [first, rival] = [events, otherwise].map((marks) =>
      marks[world].findIndex(
        (marked, turn) =>
          marked && trial.isOurs(turn) === ours && turn <= trial.view.players && trial.isInSight(playout, turn),
      ),
    );
    if (first < 1 || rival >= 0) return [];
    const [turns, last] = [playout.turns.slice(0, first + 1), playout.turns[first]];
    return [{ turns, whole: String(turns.map(textOf)), ending: String([first, rankOf(last.card), last.taken]) }];
  });
  if (lines.length < constants.proofs.LIKELY * playouts.length) return [];
  const alike = (/** @type {(typeof lines)[0]} */ line, /** @type {"whole" | "ending"} */ key) =>
    count(lines, (other) => other[key] === line[key]);
  return greatest(lines, (line) => (lines.length + 1) * alike(line, "ending") + alike(line, "whole")).turns;
}

/**
 * A line that was played with `early_finish` set aside stops where that would end the match.
 * @param {PasurSeen} view @param {Line} line
 */
export const untilAFinish = (view, line) =>
  kernels.scratch(() => {
    const state = stateAsItLies(view);
    const length = line.moves.findIndex((move) => (play(state, move), state.over)) + 1 || undefined;
    return { ...line, moves: line.moves.slice(0, length), seats: line.seats.slice(0, length) };
  });
