// What three cards make. The server judges a move; this lets the table answer while the player is still choosing.

const RANKS = "23456789TJQKA";
const SUITS = "SHCD";

export const GROUP_SIZE = 3;
export const GROUPS = 4;
/** Strongest first. */
const KINDS = ["three_of_a_kind", "straight_flush", "straight", "flush", "unrelated"];

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card[0]);
/** @param {string} card */
const suitOf = (card) => SUITS.indexOf(card[1]);

/** A kind, or why three cards have none: `pair` or `two_suited`. @param {string[]} cards */
export function judge(cards) {
  const [low, middle, high] = cards.map(rankOf).sort((a, b) => a - b);
  const suits = new Set(cards.map(suitOf)).size;
  if (low === high) return "three_of_a_kind";
  if (low === middle || middle === high) return "pair";
  const aceLow = middle === 1 && high === RANKS.length - 1;
  if (high - low === 2 || aceLow) return suits === 1 ? "straight_flush" : "straight";
  return ["flush", "two_suited", "unrelated"][suits - 1];
}

/** @param {string[]} cards */
export const isGroup = (cards) => cards.length === GROUP_SIZE && KINDS.includes(judge(cards));

/** High cards first. @param {string[]} cards @param {string} by `rank` or `suit`. */
export function sorted(cards, by) {
  return [...cards].sort(
    (a, b) => (by === "suit" && suitOf(a) - suitOf(b)) || rankOf(b) - rankOf(a) || suitOf(a) - suitOf(b),
  );
}

/** @param {string} move */
export const parseMove = (move) => move.split("/").map((group) => group.split("+"));

/** @param {string[][]} groups */
export const printMove = (groups) => groups.map((group) => group.join("+")).join("/");
