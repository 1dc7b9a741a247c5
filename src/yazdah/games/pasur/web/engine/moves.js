// Between a move's text and the kernels' form of it, and what cards are worth.

import { bitsOf, cardOf, cardsOf, DECK, nameOf } from "../../../../web/engine/cards.js";
import { count, remembered } from "../../../../web/engine/lists.js";
import { movesWith } from "../captures.js";
import { constants } from "./manifest.js";
import { run } from "./module.js";

const CARD_SHIFT = BigInt(constants.bitsets.CARD_SHIFT);
export const CLUBS = cardsOf(BigInt(constants.bitsets.CLUBS));
export const { CLUBS_MAJORITY, CLUBS_POINTS } = constants.scoring;
export const { ACE, JACK, QUEEN, KING } = constants.cards;

/** `haul` is what goes to the mover's pile. @param {number} card @param {number[]} taken */
const made = (card, taken) => ({ card, taken, haul: taken.length ? [card, ...taken] : [] });

/** @param {string} move */
export function partsOf(move) {
  const [card, ...taken] = move.split(/[x+]/).map(cardOf);
  return made(card, taken);
}

/** @param {bigint} move */
export const unpacked = (move) => made(Number(move >> CARD_SHIFT), cardsOf(move));

/** @param {{card: number, taken: number[]}} parts */
export const textOf = ({ card, taken }) => nameOf(card) + (taken.length ? `x${taken.map(nameOf).join("+")}` : "");

/** @param {string} move */
export function packed(move) {
  const { card, taken } = partsOf(move);
  return (BigInt(card) << CARD_SHIFT) | bitsOf(taken);
}

/** @param {number[]} hand @param {number[]} pool */
export const legalMoves = (hand, pool) => hand.flatMap((card) => movesWith(nameOf(card), pool.map(nameOf)));

/** @param {number[]} pool @param {string} move */
export function poolAfter(pool, move) {
  const { card, taken } = partsOf(move);
  return taken.length ? pool.filter((other) => !taken.includes(other)) : [...pool, card];
}

/** @param {number[]} cards */
export const clubsIn = (cards) => count(cards, (card) => CLUBS.includes(card));

/** @param {Options} options @param {number[]} cards */
export const cardPoints = (options, cards) => run.card_points(bitsOf(cards), options.ten_of_diamonds);

/** The cards that score, each with its points. */
export const scoringCards = remembered(
  (/** @type {Options} */ options) =>
    new Map(DECK.filter((card) => cardPoints(options, [card])).map((card) => [card, cardPoints(options, [card])])),
);
