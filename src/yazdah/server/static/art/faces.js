// The drawings on the cards, in a box of 100 by 140. Indices are paths, so they look the same everywhere.

import { COURTS } from "./courts.js";

/** @type {Record<string, string>} Centred in a box of 100. */
export const SUITS = {
  C: "M-11-6A23 23 0 1 1 11-6A23 23 0 1 1 4 20Q6 40 18 48H-18Q-6 40-4 20A23 23 0 1 1-11-6Z",
  D: "M0-52Q18-22 41 0Q18 22 0 52Q-18 22-41 0Q-18-22 0-52Z",
  H: "M0 48C-14 26-48 6-48-20C-48-50-8-54 0-22C8-54 48-50 48-20C48 6 14 26 0 48Z",
  S: "M0-52C12-30 45-12 45 12C45 36 14 40 4 20Q6 40 18 48H-18Q-6 40-4 20C-14 40-45 36-45 12C-45-12-12-30 0-52Z",
};

/** @type {Record<string, string>} Pen strokes in a box of 20 by 30. */
const RANKS = {
  A: "M0 30 10 0 20 30M4 21H16",
  2: "M2 7.5C2-2.5 18-2.5 18 8C18 16 2 21 2 30H19",
  3: "M2 0H17L8.5 11.5C21 10 22 30 9.5 30Q4 30 1.5 26",
  4: "M15 30V0L0 21H20",
  5: "M17 0H4L3 13C10 8 19 12 19 20C19 31 6 33 1.5 26",
  6: "M14 0Q2 6 1.5 21A8.5 9 0 0 0 18.5 21A8.5 9 0 0 0 1.5 21",
  7: "M1 0H19Q9 14 7.5 30",
  8: "M10 13.5A7 6.75 0 0 1 10 0A7 6.75 0 0 1 10 13.5A8.5 8.25 0 0 0 10 30A8.5 8.25 0 0 0 10 13.5",
  9: "M6 30Q18 24 18.5 9A8.5 9 0 0 0 1.5 9A8.5 9 0 0 0 18.5 9",
  T: "M-1 0V30M8 7.5C8-2.5 21-2.5 21 7.5V22.5C21 32.5 8 32.5 8 22.5Z",
  J: "M8 0H16V22C16 32.5 2 32.5 2 23",
  Q: "M1 10C1-3.3 19-3.3 19 10V19C19 32.3 1 32.3 1 19ZM11 21 20 32",
  K: "M2 0V30M18 0 2 18M8 12 19 30",
};

/** @param {number[]} heights */
const pairs = (...heights) =>
  heights.flatMap((y) => [
    [-1, y],
    [1, y],
  ]);
/** @type {Record<string, number[][]>} Pips as a column and a height, each from -1 to 1. */
const PIPS = {
  2: [
    [0, -0.8],
    [0, 0.8],
  ],
  3: [
    [0, -1],
    [0, 0],
    [0, 1],
  ],
  4: pairs(-0.8, 0.8),
  5: [...pairs(-0.8, 0.8), [0, 0]],
  6: pairs(-1, 0, 1),
  7: [...pairs(-1, 0, 1), [0, -0.5]],
  8: [...pairs(-1, 0, 1), [0, -0.5], [0, 0.5]],
  9: [...pairs(-1.1, -0.42, 0.42, 1.1), [0, 0]],
  T: [...pairs(-1.2, -0.3, 0.3, 1.2), [0, -0.75], [0, 0.75]],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size Negative for upside down. */
const pip = (suit, x, y, size) =>
  `<path d="${SUITS[suit]}" transform="translate(${x} ${y}) scale(${size / 100})"/>`;

/** @param {string} rank @param {string} place */
const index = (rank, place) =>
  `<path d="${RANKS[rank]}" transform="${place}" fill="none" stroke="currentColor" stroke-width="5.2" stroke-linecap="round" stroke-linejoin="round"/>`;

/** @param {string} suit */
const ace = (suit) =>
  `<g transform="translate(50 70)" fill="none" stroke="#c9962e" stroke-width="1.2">
    <path d="M0-38 8-27 19-25 18-13 26 0 18 13 19 25 8 27 0 38-8 27-19 25-18 13-26 0-18-13-19-25-8-27Z" fill="#f7ebcb"/></g>` +
  pip(suit, 50, 70, 34);

/** @param {string} card */
export function face([rank, suit]) {
  const corner = index(rank, "translate(8 10) scale(.92)") + pip(suit, 17, 55, 23);
  if (rank in COURTS) return `${corner}<g transform="translate(64 0)">${COURTS[rank]}</g>`;
  const size = rank < "4" ? 30 : 19.5;
  const middle =
    rank === "A"
      ? ace(suit)
      : PIPS[rank].map(([x, y]) => pip(suit, 50 + 10.5 * x, 70 + 36 * y, y > 0 ? -size : size)).join("");
  return `${middle}${corner}<g transform="rotate(180 50 70)">${corner}</g>`;
}

/** Only the index, for cards too small for pips. @param {string} card */
export const miniFace = ([rank, suit]) => index(rank, "translate(32 15) scale(1.8)") + pip(suit, 50, 106, 52);
