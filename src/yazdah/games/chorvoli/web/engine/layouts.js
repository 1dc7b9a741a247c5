// Between arrangements and the kernels' layouts, and the showdowns that the kernels play.

import { bitsOf, nameOf } from "../../../../web/engine/cards.js";
import { range, sortedBy } from "../../../../web/engine/lists.js";
import { GROUPS, printMove, strength } from "../groups.js";
import { kernels, levelLookup, run, workspace } from "./module.js";

/** @import { KernelArray } from "../../../../web/engine/kernels.js" */

const [HIGH_RANKS, SUITS] = ["23456789TJQKA", "CDHS"];

/** @param {string} card */
export const highRank = (card) => HIGH_RANKS.indexOf(card[0]) + 2;

/** As a record writes it. @param {string[][]} groups */
export function written(groups) {
  const ordered = groups.map((group) =>
    sortedBy(
      group,
      (card) => -highRank(card),
      (card) => -SUITS.indexOf(card[1]),
    ),
  );
  // Equal groups go by their cards' numbers, in which an ace is lowest.
  const byCard = range(3).map(
    (place) => (/** @type {string[]} */ group) =>
      -(4 * ((highRank(group[place]) - 1) % 13) + SUITS.indexOf(group[place][1])),
  );
  return printMove(sortedBy(ordered, (group) => -strength(group, { kickers: true }), ...byCard));
}

/** @param {bigint[]} layout @param {number[]} hand In ascending order. */
export const arrangementOf = (layout, hand) =>
  written(layout.filter(Boolean).map((group) => hand.filter((_, place) => (Number(group) >> place) & 1).map(nameOf)));

/**
 * Those in which no group can be bettered without weakening another, the greediest first.
 * @param {number[]} hand @param {Options} options
 */
export function candidates(hand, options) {
  const count = run.list_candidates(bitsOf(hand), levelLookup(options), options.fewer_groups, workspace);
  const layouts = workspace.items[0].candidates;
  return range(count).map((row) => arrangementOf([...layouts.slice(GROUPS * row, GROUPS * (row + 1))], hand));
}

/** @param {number[]} hand @param {Options} options */
export const mostGroups = (hand, options) => candidates(hand, { ...options, fewer_groups: false })[0].split("/").length;

/**
 * By arrangement, world and showdown, who takes the coin. Seats count on from the one that lays `mine`.
 * @param {number[][]} mine Levels. @param {KernelArray} theirs @param {number} leader @param {Options} options @returns {Int8Array}
 */
export function takers(mine, theirs, leader, options) {
  const found = kernels.array("i1", mine.length, theirs.shape[0], GROUPS);
  run.play_showdowns(
    kernels.arrayOf("i8", mine.flat(), mine.length, GROUPS),
    theirs,
    leader,
    options.ties === "later",
    found,
  );
  return found.items;
}
