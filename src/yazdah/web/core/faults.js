// The exact cause of an error, from its code and values. A value's name says what it holds.

import { release } from "./release.js";
import { cardName, digits, hasText, isolated, listOf, locale, t, textOr } from "./text.js";

const MOVES_LISTED = 8;

/** What is written in a record runs left to right in any language. @param {string} text */
const written = (text) => `\u2066${isolated(text).slice(1, -1)}\u2069`;

/** @param {string} text */
const quoted = (text) => t("error.word.quoted", { text });

/** @param {number} seat */
const place = (seat) => digits(seat + 1);

/** Its name in a record, after its label where only one game has that name. @param {string} name */
function option(name) {
  const keys = Object.keys(release.games).map((game) => `${game}.option.${name}`);
  const [label, other] = keys.filter(hasText).map((key) => t(key).replace(/ \(.*\)$/, ""));
  return label && !other ? `${quoted(label)} (${written(name)})` : written(name);
}

/** @type {Record<string, (value: any, values: Fault["values"]) => string>} */
const WORDS = {
  card: cardName,
  cards: cardName,
  seat: place,
  mover: place,
  option,
  title: (title, { game }) => textOr(`${game}.title`, title),
  games: (name) => quoted(textOr(`${name}.title`, name)),
  presets: (name) => quoted(textOr(`preset.${name}`, name)),
  levels: (name) => textOr(name === "human" ? "error.word.human" : `bot.${name}`, name),
  choices: (name) => written(`"${name}"`),
  given: (given) => (typeof given === "string" ? quoted(isolated(given)) : plain(given)),
};

/** @param {unknown} value */
const plain = (value) => (typeof value === "number" ? digits(value) : written(String(value)));

/** @param {string} name @param {any} value @param {Fault["values"]} values @returns {string} */
function worded(name, value, values) {
  if (!Array.isArray(value)) return value.code ? faultText(value) : (WORDS[name] ?? plain)(value, values);
  const items = value.map((item) => worded(name, item, values));
  if (name === "cards" || name === "keys") return listOf(items);
  const more = name === "moves" ? items.splice(MOVES_LISTED).length : 0;
  if (more) items.push(t("error.word.more", { n: more }));
  return new Intl.ListFormat(locale(), { type: "disjunction" }).format(items);
}

/** A newer server may send a code that this page has no text for. @param {Fault} fault @returns {boolean} */
export const isKnown = ({ code, values }) =>
  hasText(`fault.${code}`) && (!values.cause || isKnown(/** @type {Fault} */ (values.cause)));

/** @param {Fault} fault */
export function faultText({ code, values }) {
  const words = Object.entries(values).map(([name, value]) => [name, worded(name, value, values)]);
  const n = Array.isArray(values.cards) ? values.cards.length : 0;
  return t(`fault.${code}`, { ...Object.fromEntries(words), n });
}
