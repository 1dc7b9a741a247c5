// A score pad's match: how it stands, and the three things that can be done to it.

import { freshMatch } from "../setup.js";

/** @param {RealMatch} match @returns {PadMatch} */
export const blankPad = (match) => ({ ...match, rounds: [], answers: [] });

/** The round that is to be counted next, and the winners if there is to be none. @param {PadMatch} match @param {PadPart} part */
export function standing({ options, players, leader, start, rounds, answers }, part) {
  /** @type {PadRound} */
  let round = { options, players: players.length, number: 1, leader, scores: start, answers };
  /** @type {number[]} */
  let winners = [];
  for (const line of rounds) {
    const counted = { ...round, leader: line.leader, answers: line.answers };
    const scores = round.scores.map((score, side) => score + line.points[side]);
    winners = part.winners(counted, scores);
    round = { ...round, number: round.number + 1, leader: part.nextLeader(counted), scores };
  }
  return { round, winners };
}

/** @param {PadMatch} match @param {PadAnswer} answer @returns {PadMatch} */
export const answered = (match, answer) => ({ ...match, answers: [...match.answers, answer] });

/** @param {PadMatch} match @param {PadRound} round @param {number[]} points @returns {PadMatch} */
export const counted = (match, { leader, answers }, points) => ({
  ...match,
  rounds: [...match.rounds, { leader, points, answers }],
  answers: [],
});

/** Takes back the last tap. A counted round opens again with its answers. @param {PadMatch} match @returns {PadMatch} */
export const undone = (match) =>
  match.answers.length
    ? { ...match, answers: match.answers.slice(0, -1) }
    : { ...match, rounds: match.rounds.slice(0, -1), answers: match.rounds.at(-1)?.answers ?? [] };

/** The same people and rules from nothing, with the deal going on round the table. @param {PadMatch} match @param {PadRound} next */
export const rematch = (match, { leader }) =>
  blankPad({ ...match, ...freshMatch(), leader, start: match.start.map(() => 0) });

/** @param {PadMatch} match @returns {WrittenRound[]} */
export const writtenRounds = ({ rounds }) => rounds.map(({ leader, points }) => ({ leader, points }));
