// Who sits at a real table, and what to call them.

import { modules } from "../core/catalogue.js";
import { range } from "../core/dom.js";
import { digits, isolated, listOf, t } from "../core/text.js";

/** The side of each seat. The game must be loaded. @param {Seating} match */
export const sidesOf = ({ game, options, players }) =>
  modules[game].sides?.(options, players.length) ?? range(players.length);

/** @param {Seating} match */
export const sideCount = (match) => new Set(sidesOf(match)).size;

/** Each seat's name as it is written. Two alike get their seats' numbers. @param {Pick<Seating, "players">} match */
export function namesOf({ players }) {
  const names = players.map((name, seat) =>
    /[\p{L}\p{N}\p{P}\p{S}]/u.test(name.replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, ""))
      ? name.trim()
      : t("setup.seat", { n: seat + 1 }),
  );
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${digits(seat + 1)}`,
  );
}

/** @param {Pick<Seating, "players">} match @param {number} seat */
export const playerName = (match, seat) => isolated(namesOf(match)[seat]);

/** @param {Seating} match */
export function sideLabels(match) {
  const sides = sidesOf(match);
  return range(sideCount(match)).map((side) =>
    listOf(sides.flatMap((own, seat) => (own === side ? [playerName(match, seat)] : []))),
  );
}

/** @param {Pick<Seating, "players">} match @param {number} leader */
export const dealerBefore = ({ players }, leader) => (leader + players.length - 1) % players.length;

/** The sides with the most. @param {number[]} scores */
export const highest = (scores) => scores.flatMap((score, side) => (score === Math.max(...scores) ? [side] : []));
