// Chor Voli's kernels, with the lookups that they read.

import { cardOf, DECK, nameOf } from "../../../../web/engine/cards.js";
import { Kernels } from "../../../../web/engine/kernels.js";
import { distinct, range, remembered } from "../../../../web/engine/lists.js";
import { fetched } from "../../../../web/engine/refusing.js";
import { GROUPS, isGroup, strength } from "../groups.js";
import { constants, layouts, signatures } from "./manifest.js";

export const PLAYERS = 4;
export const kernels = new Kernels(signatures, layouts, 32);
export const { run } = kernels;
export const workspace = kernels.array("workspace", 1);

/**
 * What self-play found: see bots/styles.py.
 * @type {{splits: Record<string, number>, chances: Record<string, number[][]>}}
 */
export const fitted = { splits: {}, chances: {} };

/** @param {number[]} cards In ascending order. */
const placeOf = ([low, middle, high]) => (low * DECK.length + middle) * DECK.length + high;

/** The level of any three cards. */
const lookupFor = remembered((/** @type {Options} */ options) => {
  const triples = DECK.flatMap((high) =>
    range(high).flatMap((middle) => range(middle).map((low) => [low, middle, high])),
  );
  const strengths = triples.map((cards) => (isGroup(cards.map(nameOf)) ? strength(cards.map(nameOf), options) : 0));
  const levels = new Map(
    distinct(strengths)
      .sort((one, other) => one - other)
      .map((each, level) => [each, level]),
  );
  const lookup = kernels.array("i2", DECK.length, DECK.length, DECK.length);
  triples.forEach((cards, place) => (lookup.items[placeOf(cards)] = levels.get(strengths[place])));
  return lookup;
});

/** The beginners' style, then the skilled one. */
const stylesFor = remembered((/** @type {Options} */ { kickers, fewer_groups }) => {
  const { LEVEL_BITS, DUTY_TO_LAY } = constants.styles;
  const skilled = fitted.chances[`kickers=${kickers} fewer_groups=${fewer_groups}`];
  const plain = skilled.map((row, showdown) =>
    row.map((_, level) => level * 2 ** (LEVEL_BITS * (GROUPS - 1 - showdown))),
  );
  const worths = [...plain, ...skilled].flatMap((row) =>
    row.map((worth, level) => worth * 2 ** LEVEL_BITS + level + (level && !fewer_groups ? DUTY_TO_LAY : 0)),
  );
  return kernels.arrayOf("i8", worths, 2, GROUPS, skilled[0].length);
});

/** @param {Options} options */
export const levelLookup = ({ kickers, threes_high }) => lookupFor({ kickers, threes_high });

/** @param {Options} options */
export const opponentStyles = ({ kickers, fewer_groups }) => stylesFor({ kickers, fewer_groups });

/** By showdown; 0 for no group. @param {string[][]} groups @param {Options} options @returns {number[]} */
export function levelsOf(groups, options) {
  const levels = groups.map(
    (group) => levelLookup(options).items[placeOf(group.map(cardOf).sort((one, other) => one - other))],
  );
  levels.sort((one, other) => other - one);
  return range(GROUPS).map((showdown) => levels[showdown] ?? 0);
}

const load = remembered(async () => {
  const [file] = await Promise.all([
    fetched(new URL("fitted.json", import.meta.url)),
    kernels.load(new URL("kernels.wasm", import.meta.url)),
  ]);
  Object.assign(fitted, await file.json());
});

/** The lookups are made here, outside any scratch memory, so that they last. @type {GameEngine["prepare"]} */
export async function prepare({ options }) {
  await load();
  return [levelLookup(options), opponentStyles(options)];
}
