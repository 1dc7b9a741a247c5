// A round of Chor Voli from the cards tapped in. It repeats rules.py and showdowns.py, and a test holds them equal.

import { range } from "../../../../../web/core/dom.js";
import { DECK } from "../../../../../web/real/picker.js";
import { highest } from "../../../../../web/real/sides.js";
import { GROUP_SIZE, GROUPS, isGroup, judge, printMove, strength } from "../../groups.js";

export const HAND_SIZE = 13;
const SEATS = range(4);

/**
 * `groups` may have gaps while the seat is being written. Once it has `laid`, further cards are `discards`.
 * @typedef {{groups: string[][], discards: string[], laid: boolean, fault?: string}} Holding
 * @typedef {ReturnType<typeof readRound>} WrittenChorVoli
 */

/** @param {Holding} holding */
export const cardsIn = ({ groups, discards }) => [...groups.flat(), ...discards];

/** @param {string} rank */
export const fourOf = (rank) => DECK.filter((card) => card[0] === rank);

/** Whether it could have laid just these groups. @param {Holding} holding */
export const mayStop = ({ groups, laid }) =>
  !laid && groups.some(isGroup) && groups.every((group) => !group.length || isGroup(group));

/** @param {string[]} cards @param {number} wanted @returns {boolean} */
function makesGroups([first, ...rest], wanted) {
  if (!wanted || rest.length + 1 < wanted * GROUP_SIZE) return !wanted;
  const withFirst = rest.some((second, place) =>
    rest.slice(place + 1).some((third) => {
      const others = rest.filter((card) => card !== second && card !== third);
      return isGroup([first, second, third]) && makesGroups(others, wanted - 1);
    }),
  );
  return withFirst || makesGroups(rest, wanted);
}

/** The key of a text. @param {Options} options @param {Holding} holding @param {string[]} hand */
function faultOf(options, { groups, laid }, hand) {
  const wrong = groups.find((group) => group.length === GROUP_SIZE && !isGroup(group));
  if (wrong) return `chorvoli.fault.${judge(wrong)}`;
  if (hand.some((card) => fourOf(card[0]).every((each) => hand.includes(each)))) return "chorvoli.write.has_four";
  const count = groups.filter(isGroup).length;
  return laid && !options.fewer_groups && makesGroups(hand, count + 1) ? "chorvoli.write.too_few" : undefined;
}

/** @param {number} leader @param {Tap[]} taps */
function holdingsOf(leader, taps) {
  /** @type {Holding[]} */
  const holdings = SEATS.map(() => ({ groups: range(GROUPS).map(() => []), discards: [], laid: false }));
  /** The seat that the next card goes to. */
  let seat = leader;
  /** @type {{seat: number, rank: string} | undefined} */
  let four;
  for (const [what, owner, value] of taps) {
    const [holding, card] = [holdings[(seat = Number(owner))], String(value)];
    const hadLaid = holding.laid;
    if (what === "four") four = { seat, rank: card };
    if (what === "done") holding.laid = true;
    if (what === "card") {
      const open = holding.groups.find((group) => group.length < GROUP_SIZE);
      (hadLaid ? holding.discards : open)?.push(card);
      holding.laid ||= holding.groups.every(isGroup);
    }
    if (what === "back") {
      holding.laid &&= holding.discards.includes(card);
      holding.discards = holding.laid ? holding.discards.filter((other) => other !== card) : [];
      holding.groups = holding.groups.map((group) => group.filter((other) => other !== card));
    }
    const waiting = SEATS.map((step) => (seat + step) % SEATS.length).find((each) => !holdings[each].laid);
    if (holding.laid && !hadLaid) seat = waiting ?? seat;
  }
  return { holdings, seat, four };
}

/** Who takes each coin. @param {Options} options @param {number} leader @param {Holding[]} holdings */
function takersOf(options, leader, holdings) {
  const strengths = holdings.map(({ groups }) =>
    groups
      .filter(isGroup)
      .map((group) => strength(group, options))
      .sort((one, other) => other - one),
  );
  return range(GROUPS).map((coin) => {
    const order = SEATS.map((step) => (leader + step) % SEATS.length).filter((seat) => coin in strengths[seat]);
    const best = highest(order.map((seat) => strengths[seat][coin])).at(options.ties === "earlier" ? 0 : -1);
    return (leader = best === undefined ? leader : order[best]);
  });
}

/** @param {RoundStart} start @param {Tap[]} taps */
export function readRound(start, taps) {
  const { options, number, leader, scores } = start;
  const { holdings, seat, four } = holdingsOf(leader, taps);
  const told = holdings.map(cardsIn);
  const left = DECK.filter((card) => !told.flat().includes(card));
  // Three whole hands tell the fourth.
  const tellsAll = told.filter((hand) => hand.length === HAND_SIZE).length === SEATS.length - 1;
  const hands = told.map((hand) => (tellsAll && hand.length < HAND_SIZE ? [...hand, ...left] : hand));
  for (const each of SEATS) holdings[each].fault = faultOf(options, holdings[each], hands[each]);

  const sound = holdings.map(({ laid, fault }) => laid && !fault);
  const whole = SEATS.map((each) => sound[each] && hands[each].length === HAND_SIZE);
  const takers = four ? SEATS.map(() => four.seat) : sound.every(Boolean) && takersOf(options, leader, holdings);
  const points = SEATS.map((each) => (takers || []).filter((taker) => taker === each).length - 1);
  const after = scores.map((score, side) => score + points[side]);

  /** @returns {WrittenRound | undefined} */
  function written() {
    if (four) return { hands: SEATS.map((each) => (each === four.seat ? fourOf(four.rank).join(" ") : "")) };
    if (!sound.includes(true)) return undefined;
    const shown = holdings.map(({ groups }, each) => (sound[each] ? printMove(groups.filter(isGroup)) : ""));
    // A record would tell the fourth hand from three, and be refused for its fault.
    const usable = !tellsAll || holdings.every(({ fault }) => !fault);
    const known = holdings.map(({ discards }, each) =>
      usable && sound[each] && discards.length ? told[each].join(" ") : "",
    );
    return { shown, hands: known.some(Boolean) ? known : undefined };
  }

  return {
    start,
    /** What a starting score lacks of adding up to nothing. */
    surplus: scores.reduce((sum, score) => sum + score),
    left,
    holdings,
    seat,
    four,
    whole,
    takers: takers || [],
    written: written(),
    reviewable: !four && whole.includes(true),
    count: takers
      ? {
          points,
          winners: number >= Number(options.rounds) ? highest(after) : [],
          nextLeader: ((options.winner_deals ? takers[GROUPS - 1] : leader) + 1) % SEATS.length,
        }
      : undefined,
  };
}
