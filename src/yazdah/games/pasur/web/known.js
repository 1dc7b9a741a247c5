// What the player of a reviewed move knew, with seats and sides counted from their own.

import { parseMove } from "./moves.js";

/** @type {NonNullable<GameModule<PasurState>["knownAt"]>} */
export function knownAt({ state: { round, sides }, played, hands }, { seat }) {
  if (!round) return null;
  const count = round.scores.length;
  const counted = (/** @type {number} */ mover) => (sides[mover] - sides[seat] + count) % count;
  /** @type {Given} */
  const given = { hand: hands[seat], pool: round.opening };
  const surs = round.scores.map(() => 0);
  surs.forEach((_, side) => (given[`pile${side}`] = []));
  for (const play of round.plays.slice(0, played)) {
    const { card, taken } = parseMove(play.move);
    const side = counted(play.seat);
    given.pool = taken.length ? given.pool.filter((other) => !taken.includes(other)) : [...given.pool, card];
    if (!taken.length) continue;
    given[`pile${side}`].push(card, ...taken);
    given.last_taker = [String(side)];
    if (play.sur === "scored") surs[side]++;
    if (play.sur === "cancelled") surs[surs.findIndex(Boolean)]--;
  }
  const scores = surs.map((_, side) => round.scores[(side + sides[seat]) % count]);
  return { ...given, surs: surs.map(String), scores: scores.map(String) };
}
