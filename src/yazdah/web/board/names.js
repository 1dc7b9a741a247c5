import { range } from "../core/dom.js";
import { digits, isolated, listOf, t, textOr } from "../core/text.js";

/** @typedef {Pick<State, "seat" | "sides"> & {seats: (Occupant & Partial<Sitter>)[]}} Company */

const BOT_NAMES = range(4).map((number) => `name.bot.${number}`);
const LABELS = ["name.you", "name.free", "name.forgotten", ...BOT_NAMES];

/** What a glance takes in of a name. Arabic letters look like the Persian ones. @param {string} name */
const look = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[يى]/g, "ی")
    .replaceAll("ك", "ک")
    .replace(/[^\p{L}\p{N}]|[\p{Default_Ignorable_Code_Point}\u0640]/gu, "");

/** The server keeps people's names apart, but does not know the page's own labels. @param {string} name */
function personName(name) {
  const bare = look(name).replaceAll(look(t("name.person", { name: "" })), "");
  const shown = isolated(name);
  return LABELS.some((label) => look(t(label)) === bare) ? t("name.person", { name: shown }) : shown;
}

/** @param {string} level */
export const levelName = (level) => textOr(`bot.${level}`, level);

/** @param {GameInfo | undefined} game @returns {[string, string][]} */
export const levelChoices = (game) => game?.bots.map((level) => [level, levelName(level)]) ?? [];

/** What the viewer calls a seat. @param {Company} state @param {number} seat */
export function seatName(state, seat) {
  if (seat === state.seat) return t("name.you");
  const { name, bot, number = seat, forgotten, unnamed } = state.seats[seat];
  if (bot) return t(BOT_NAMES[number % BOT_NAMES.length]);
  if (name === null) return t("name.free");
  if (!forgotten && !unnamed) return personName(name);
  // The server's English name ends in a figure if there are several.
  const label = t(forgotten ? "name.forgotten" : "name.default");
  return label + name.replace(/^\D*?( ?)(\d*)$/, (_, gap, n) => n && gap + digits(Number(n)));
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
