import { range } from "../core/dom.js";
import { isolated, listOf, t, textOr } from "../core/text.js";

/** @typedef {Pick<State, "seat" | "seats" | "sides">} Company */

/** @param {string} level */
export const levelName = (level) => textOr(`bot.${level}`, level);

/** @param {GameInfo | undefined} game @returns {[string, string][]} */
export const levelChoices = (game) => game?.bots.map((level) => [level, levelName(level)]) ?? [];

/** What the viewer calls a seat. @param {Company} state @param {number} seat */
export function seatName(state, seat) {
  if (seat === state.seat) return t("name.you");
  const { name, bot } = state.seats[seat];
  if (bot) return t(`name.bot.${seat % 4}`);
  return name === null ? t("name.free") : isolated(name);
}

/** For a `bdi` of its own, which then cuts a long name at its end. @param {Company} state @param {number} seat */
export const plainName = (state, seat) => seatName(state, seat).replace(/\p{Bidi_Control}/gu, "");

/** @param {Company} state @param {number} side */
export const seatsOf = (state, side) =>
  range(state.sides.length).filter((seat) => state.sides[seat] === side);

/** @param {Company} state @param {number} side */
export const sideName = (state, side) => listOf(seatsOf(state, side).map((seat) => seatName(state, seat)));

/** @param {Company} state */
export const sideNames = (state) => range(new Set(state.sides).size).map((side) => sideName(state, side));

/** @param {Company} state */
export const hasTeams = (state) => new Set(state.sides).size < state.sides.length;

/**
 * A sentence about a seat. Verbs change with "you", so the viewer's own seat uses `KEY.you`.
 * @param {string} key @param {Company} state @param {number} seat @param {Record<string, string | number>} [values]
 */
export const about = (key, state, seat, values = {}) =>
  t(seat === state.seat ? `${key}.you` : key, { name: seatName(state, seat), ...values });
