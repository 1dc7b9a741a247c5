// The drawings on the cards, in a box of 100 by 140. Indices are paths, so they look the same everywhere.

import { arch, COURTS } from "./courts.js";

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

/** @type {Record<string, string>} How many pips stand in each row, from the top. */
const PIPS = { 2: "11", 3: "111", 4: "22", 5: "212", 6: "222", 7: "1222", 8: "2222", 9: "12222", T: "22222" };
/** By the number of rows: the first one's height and the step to the next. */
const ROWS = [[], [], [58, 42], [48, 32], [42, 25], [36, 21]];

const ROSETTE = `<path d="M0 42 8 53 19 55 19 67 27 80 19 93 19 105 8 107 0 118-8 107-19 105-19 93-27 80-19 67-19 55-8 53Z" fill="#f6e0a4" stroke="#c9962e"/>`;

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  `<path d="${SUITS[suit]}" transform="translate(${x} ${y}) scale(${size / 100})"/>`;

/** @param {string} rank @param {string} place */
const index = (rank, place) =>
  `<path d="${RANKS[rank]}" transform="${place}" fill="none" stroke="currentColor" stroke-width="5.2" stroke-linecap="round" stroke-linejoin="round"/>`;

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (rank === "A") return ROSETTE + pip(suit, 0, 80, 32);
  const rows = [...PIPS[rank]];
  const [top, step] = ROWS[rows.length];
  const size = Math.min(step - 2, rows.includes("2") ? 24 : 34);
  return rows
    .flatMap((row, place) =>
      (row === "1" ? [0] : [-13, 13]).map((x) => pip(suit, x, top + place * step, size)),
    )
    .join("");
}

/** @param {string} card */
export function face([rank, suit]) {
  const corner = index(rank, "translate(8 10) scale(.95)") + pip(suit, 17.5, 57, 23);
  return `${corner}<g transform="translate(65 0)">${COURTS[rank] ?? arch("#fcf5e2") + pips(rank, suit)}</g>`;
}

/** Only the index, for cards too small for pips. @param {string} card */
export const miniFace = ([rank, suit]) => index(rank, "translate(32 15) scale(1.8)") + pip(suit, 50, 106, 52);

/** The index beside its suit, for a square key. @param {string} card */
export const keyFace = ([rank, suit]) => index(rank, "translate(10 26) scale(1.7)") + pip(suit, 73, 50, 38);
