// A match that is being written down: what its taps come to, and how they change.

import { sidesOf } from "../sides.js";

/** @param {WrittenMatch} match @param {WritePart} part */
export function readMatch(match, part) {
  let { leader, start: scores } = match;
  // A record counts a starting score as a round, and a review will number them so.
  const first = scores.some(Boolean) ? 2 : 1;
  const rounds = match.taps.map((taps, index) => {
    const start = { options: match.options, sides: sidesOf(match), number: first + index, leader, scores };
    const round = part.read(start, taps);
    if (round.count) {
      const { points, nextLeader } = round.count;
      [leader, scores] = [nextLeader, scores.map((score, side) => score + points[side])];
    }
    return round;
  });
  const round = rounds[rounds.length - 1];
  return {
    round,
    number: first + rounds.length - 1,
    scores,
    winners: round.count?.winners ?? [],
    reviewable: rounds.some((each) => each.reviewable),
    written: rounds.flatMap(({ written }) => (written ? [written] : [])),
  };
}

/** @param {WrittenMatch} match @param {Tap} tap @returns {WrittenMatch} */
export const tapped = ({ taps, ...match }, tap) => ({
  ...match,
  taps: [...taps.slice(0, -1), [...taps[taps.length - 1], tap]],
});

/** @param {WrittenMatch} match @returns {WrittenMatch} */
export const withNextRound = (match) => ({ ...match, taps: [...match.taps, []] });

/** @param {WrittenMatch} match */
export const isBlank = ({ taps }) => taps.length === 1 && taps[0].length === 0;

/** With no tap in this round, the one before opens again. @param {WrittenMatch} match @returns {WrittenMatch} */
export function undone({ taps, ...match }) {
  const [earlier, last] = [taps.slice(0, -1), taps[taps.length - 1]];
  return { ...match, taps: last.length || !earlier.length ? [...earlier, last.slice(0, -1)] : earlier };
}
