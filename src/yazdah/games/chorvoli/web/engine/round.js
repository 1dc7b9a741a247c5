// A round with every card known, with its showdowns played by the kernels, and told in the wire's form.

import { ascending, cardOf, nameOf } from "../../../../web/engine/cards.js";
import { count, distinct, greatest, highest, range, sortedBy, turned } from "../../../../web/engine/lists.js";
import { GROUP_SIZE, GROUPS, isGroup, judge, parseMove, strength } from "../groups.js";
import { highRank, mostGroups, takers, written } from "./layouts.js";
import { kernels, levelsOf, PLAYERS } from "./module.js";

export const HAND_SIZE = 13;
const SEATS = range(PLAYERS);

/** The best that was dealt. @param {string[][]} hands Sorted. */
export function fourOfAKind(hands) {
  const fours = hands.flatMap((hand, seat) =>
    hand.filter((card, place) => card[0] === hand[place + 3]?.[0]).map((card) => ({ seat, rank: card[0] })),
  );
  return fours.length ? greatest(fours, ({ rank }) => highRank(rank)) : null;
}

/**
 * The rule that put the winner ahead, as in grounds.py.
 * @param {ShownGroup[]} shown @param {number} winner @param {Options} options
 */
function groundsOf(shown, winner, options) {
  const others = (options.ties === "earlier" ? shown : [...shown].reverse()).filter(({ seat }) => seat !== winner);
  if (!others.length) return { rule: shown.length ? "alone" : "nobody", rival: null };
  const both = [
    /** @type {ShownGroup} */ (shown.find(({ seat }) => seat === winner)),
    greatest(others, ({ cards }) => strength(cards, options)),
  ];
  const [ours, theirs] = both.map(({ cards }) => cards.map((card) => card[0]).join(""));
  const rules = {
    kind: both[0].kind !== both[1].kind,
    [String(options.ties)]: strength(both[0].cards, options) === strength(both[1].cards, options),
    threes: ours === "333" && options.threes_high,
    ace_straight: both[0].kind?.startsWith("straight") && [ours, theirs].includes("A32"),
    rank: ours[0] !== theirs[0],
    second: ours[1] !== theirs[1],
    third: true,
  };
  return { rule: Object.entries(rules).find(([, decides]) => decides)?.[0], rival: both[1].seat };
}

/** @param {RoundSetting} setting @param {string[][][]} laid By seat. */
function showdownsOf({ options, leader }, laid) {
  const [own, ...others] = laid.map((groups) => levelsOf(groups, options));
  const winners = kernels.scratch(() => [
    ...takers([own], kernels.arrayOf("i8", others.flat(), 1, PLAYERS - 1, GROUPS), leader, options),
  ]);
  const ranked = laid.map((groups) => sortedBy(groups, (group) => -strength(group, options)));
  return winners.map((winner, place) => {
    const first = winners[place - 1] ?? leader;
    const shown = /** @type {ShownGroup[]} */ (
      turned(SEATS, first).flatMap((seat) =>
        ranked[seat].slice(place, place + 1).map((cards) => ({ seat, cards, kind: judge(cards) })),
      )
    );
    return { leader: first, winner, shown, grounds: groundsOf(shown, winner, options) };
  });
}

/** As a record writes it, if it is legal. @param {string} text @param {string[]} hand @param {Options} options */
export function readMove(text, hand, options) {
  const groups = parseMove(text);
  const isOwn = distinct(groups.flat().filter((card) => hand.includes(card))).length === GROUP_SIZE * groups.length;
  const isEnough = options.fewer_groups || groups.length === mostGroups(hand.map(cardOf), options);
  return isOwn && groups.every(isGroup) && isEnough ? written(groups) : undefined;
}

/** @type {GameEngine["round"]} */
export function round(setting, deck, moves) {
  const { options, number, leader, scores } = setting;
  const hands = SEATS.map((seat) => {
    const start = HAND_SIZE * ((seat - leader + PLAYERS) % PLAYERS);
    return ascending(deck.slice(start, start + HAND_SIZE).map(cardOf)).map(nameOf);
  });
  const movers = moves.map((move) => hands.findIndex((hand) => hand.includes(move.slice(0, 2))));
  const [laid, four] = [
    SEATS.map((seat) => moves.map(parseMove).map(written)[movers.indexOf(seat)]),
    fourOfAKind(hands),
  ];
  const showdowns = moves.length === PLAYERS ? showdownsOf(setting, laid.map(parseMove)) : [];
  const coins = four ? SEATS.map(() => four.seat) : showdowns.map(({ winner }) => winner);
  const points = SEATS.map((seat) => count(coins, (taker) => taker === seat) - 1);
  const counted = {
    points,
    winners: number >= Number(options.rounds) ? highest(scores.map((score, seat) => score + points[seat])) : [],
    nextLeader: ((options.winner_deals ? coins[GROUPS - 1] : leader) + 1) % PLAYERS,
  };
  return {
    toAct: four ? [] : SEATS.filter((seat) => !laid[seat]),
    movers,
    hands,
    count: coins.length ? counted : undefined,
    described: () => ({ has_laid: laid.map(Boolean), four_of_a_kind: four, showdowns }),
    seenBy(seat, mayMove) {
      const hand = seat === null ? [] : hands[seat];
      const most = mayMove ? mostGroups(hand.map(cardOf), options) : 0;
      const own = seat === null ? null : (laid[seat] ?? null);
      return { hand, laid: own, min_groups: options.fewer_groups ? Math.min(1, most) : most, max_groups: most };
    },
    read: (text, seat) => readMove(text, hands[seat], options),
  };
}

/** @param {ChorVoliState} state @returns {ChorVoliSeen} */
export function viewOf({ options, seat, hand, round }) {
  const { number, leader, scores } = /** @type {ChorVoliRound} */ (round);
  return { options, number, leader, scores, seat: Number(seat), hand: hand.map(cardOf) };
}
