// Cards by their numbers, as the kernels know them: from the aces up, and within a rank by suit.

import { range } from "./lists.js";

export const RANKS = "A23456789TJQK";
export const DECK = range(52);
const NAMES = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const NUMBERS = new Map(NAMES.map((name, card) => [name, card]));
const BITS = DECK.map((card) => 1n << BigInt(card));

/** @param {number} card */
export const nameOf = (card) => NAMES[card];

/** @param {string} name */
export const cardOf = (name) => /** @type {number} */ (NUMBERS.get(name));

/** From 1, for an ace. @param {number} card */
export const rankOf = (card) => (card >> 2) + 1;

/** @param {number[]} cards */
export const ascending = (cards) => [...cards].sort((one, other) => one - other);

/** @param {number[]} cards @param {number[]} others */
export const without = (cards, others) => cards.filter((card) => !others.includes(card));

/** @param {number[]} cards */
export const bitsOf = (cards) => cards.reduce((bits, card) => bits | BITS[card], 0n);

/** Those of the low 52 bits. @param {bigint} bits */
export function cardsOf(bits) {
  const cards = [];
  for (let card = 0, rest = Number(BigInt.asUintN(52, bits)); rest; card++, rest = Math.floor(rest / 2))
    if (rest % 2) cards.push(card);
  return cards;
}
