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

/** Higher for the better group, and equal for a tie. It repeats groups.py. @param {string[]} cards @param {Options} options */
export function strength(cards, options) {
  const kind = judge(cards);
  let ranks = cards.map(rankOf).sort((a, b) => b - a);
  const top = RANKS.length;
  // Ace-king-queen is the best straight, and three-two-ace the next.
  if (kind.startsWith("straight") && ranks[0] === top - 1) ranks = [ranks[1] === top - 2 ? top : top - 1];
  if (kind === "three_of_a_kind" && options.threes_high && cards[0][0] === "3") ranks = [top];
  const allCount = options.kickers && ["flush", "unrelated"].includes(kind);
  const [high, middle = 0, low = 0] = allCount ? ranks : [ranks[0]];
  return ((KINDS.length - KINDS.indexOf(kind)) << 12) | (high << 8) | (middle << 4) | low;
}
