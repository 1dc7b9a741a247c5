// What the player of a reviewed move knew, with seats counted from their own.

import { parseMove } from "./groups.js";

/** @type {NonNullable<GameModule<ChorVoliState>["knownAt"]>} */
export function knownAt({ state: { round }, hands }, { seat, move }) {
  if (!round) return null;
  const { scores, leader, number } = round;
  return {
    hand: hands[seat],
    leader: [String((leader - seat + scores.length) % scores.length)],
    round: [String(number)],
    scores: scores.map((_, place) => String(scores[(seat + place) % scores.length])),
    tried: parseMove(move).flat(),
  };
}
