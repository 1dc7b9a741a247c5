// A round of Pasur from the cards tapped in. It repeats rules.py and scoring.py, and a test holds them equal.

import { highest } from "../../../../../web/real/sides.js";
import { movesWith } from "../../captures.js";
import { parseMove } from "../../moves.js";
import { afterSur, CLUBS_POINTS, TWO_OF_CLUBS_POINTS, winnersWith } from "../scoring.js";

export const POOL_SIZE = 4;
export const PLAYS = 48;
export const HAND_SIZE = 4;
const CLUBS_MAJORITY = 7;

/** @typedef {ReturnType<typeof readRound>} WrittenPasur */

/**
 * The cards as they came into sight, the pool's four first. Mending one leaves the others as they are.
 * @param {Tap[]} taps
 */
export function cardsOf(taps) {
  /** @type {string[]} */
  const cards = [];
  for (const [what, first, second] of taps) {
    const [place, card] = [Number(first), String(second)];
    if (what === "card") cards.push(String(first));
    if (what === "remove") cards.splice(place, 1);
    if (what === "insert") cards.splice(place, 0, card);
    if (what === "replace") {
      // A card that was written elsewhere changes places with this one.
      if (cards.includes(card)) cards[cards.indexOf(card)] = cards[place];
      cards[place] = card;
    }
  }
  return cards;
}

/** Whether the opening rule could leave these face up. @param {Options} options @param {string[]} cards */
export function mayOpen(options, cards) {
  const pool = cards.slice(0, POOL_SIZE);
  const count = (/** @type {string} */ rank) => pool.filter((card) => card[0] === rank).length;
  return !count("J") && (options.opening !== "redeal" || Math.max(count("Q"), count("K")) < 3);
}

/** @param {string[]} pile */
const clubsIn = (pile) => pile.filter((card) => card[1] === "C").length;

/** @param {Options} options @param {string[][]} piles @param {number[]} surs @param {boolean} final */
function pointsOf(options, piles, surs, final) {
  const clubs = piles.map(clubsIn);
  const most = highest(clubs);
  const toThird = options.clubs_tie === "third" && piles.length === 3;
  /** @param {number} side */
  function hasClubs(side) {
    if (!final) return clubs[side] >= CLUBS_MAJORITY;
    return most.length > 1 ? toThird && !most.includes(side) : most[0] === side;
  }
  return piles.map(
    (pile, side) =>
      (hasClubs(side) ? CLUBS_POINTS : 0) +
      pile.filter((card) => "AJ".includes(card[0])).length +
      (pile.includes("2C") ? TWO_OF_CLUBS_POINTS : 0) +
      (pile.includes("TD") ? Number(options.ten_of_diamonds) : 0) +
      surs[side] * Number(options.sur_points),
  );
}

/**
 * It stops at the first card with several captures of which none was chosen. Cards after that wait.
 * @param {RoundStart} start @param {Tap[]} taps
 */
export function readRound(start, taps) {
  const { options, sides, leader, scores } = start;
  const cards = cardsOf(taps);
  // A capture that was chosen, or a card alone to be asked again.
  const chosen = new Map(
    taps.flatMap(([what, move]) => (what === "take" ? [[String(move).slice(0, 2), move]] : [])),
  );
  const opening = cards.slice(0, POOL_SIZE);
  const piles = scores.map(() => /** @type {string[]} */ ([]));
  /** @type {(PasurPlay & {hadChoice: boolean})[]} */
  const plays = [];
  /** @type {string[]} */
  let choices = [];
  let [pool, surs, lastTaker] = [opening, scores.map(() => 0), -1];
  /** The number of plays after which a side first had enough. */
  let enoughAt = 0;
  const mayFinish = options.early_finish && Math.max(...scores) < Number(options.target);

  for (const [place, card] of cards.slice(POOL_SIZE).entries()) {
    const legal = movesWith(card, pool);
    const move = legal.length === 1 ? legal[0] : legal.find((each) => each === chosen.get(card));
    if (!move) {
      choices = legal;
      break;
    }
    const seat = (leader + place) % sides.length;
    const [side, { taken }] = [sides[seat], parseMove(move)];
    /** @type {PasurPlay["sur"]} */
    let sur;
    pool = taken.length ? pool.filter((other) => !taken.includes(other)) : [...pool, card];
    if (taken.length) piles[(lastTaker = side)].push(card, ...taken);
    if (!pool.length && card[0] !== "J") {
      const lastDeal = place >= PLAYS - HAND_SIZE * sides.length;
      [surs, sur] = afterSur(options, surs, side, scores[side], lastDeal);
    }
    plays.push({ seat, move, sur, hadChoice: legal.length > 1 });
    const hasEnough = scores[side] + pointsOf(options, piles, surs, false)[side] >= Number(options.target);
    if (mayFinish && hasEnough && plays.length < PLAYS) enoughAt ||= plays.length;
  }

  const whole = plays.length === PLAYS;
  const playedOn = taps.some(([what]) => what === "play_on") || cards.length > POOL_SIZE + enoughAt;
  const early = enoughAt > 0 && !playedOn;
  if (whole) piles[lastTaker]?.push(...pool);
  const points = pointsOf(options, piles, surs, whole);
  const after = scores.map((score, side) => score + points[side]);
  return {
    start,
    taps,
    cards,
    pool,
    plays,
    choices,
    early,
    lastTaker,
    toAct: (leader + plays.length) % sides.length,
    written:
      opening.length === POOL_SIZE ? { pool: opening.join(" "), moves: plays.map(({ move }) => move) } : undefined,
    // The leader's hand is known once its last card is played.
    reviewable: plays.length > (HAND_SIZE - 1) * sides.length,
    count:
      whole || early
        ? { points, winners: winnersWith(options, after), nextLeader: (leader + 1) % sides.length }
        : undefined,
  };
}
