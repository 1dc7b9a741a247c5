// What a card can take, where there is no server to say. It repeats captures.py, and a test holds the two equal.

const RANKS = "A23456789TJQK";
const JACK = 11;
const ELEVEN = 11;

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string[]} cards @param {number} total @returns {string[][]} */
const sums = (cards, total) =>
  cards.flatMap((card, place) => {
    const rest = total - rankOf(card);
    if (rest <= 0) return rest ? [] : [[card]];
    return sums(cards.slice(place + 1), rest).map((others) => [card, ...others]);
  });

/** Every legal way to play this card: its captures, or laying it when it has none. @param {string} card @param {string[]} pool */
export function movesWith(card, pool) {
  const rank = rankOf(card);
  const ascending = [...pool].sort((one, other) => rankOf(one) - rankOf(other) || (one < other ? -1 : 1));
  let captures = sums(ascending, ELEVEN - rank);
  if (rank === JACK) captures = [ascending.filter((other) => rankOf(other) <= JACK)];
  if (rank > JACK) captures = ascending.filter((other) => rankOf(other) === rank).map((other) => [other]);
  const moves = captures.filter((taken) => taken.length).map((taken) => `${card}x${taken.join("+")}`);
  return moves.length ? moves : [card];
}
