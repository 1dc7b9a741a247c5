// The current language: the shell's and the games' strings, which the server joins, and its digits.

import { fetchFile } from "./release.js";

/** @type {Record<string, string | Record<string, string>>} */
let strings = {};
/** The language whose later texts are among them, if any are. */
let laterIn = "";
let numbers = new Intl.NumberFormat();
let plurals = new Intl.PluralRules();

export const language = () => document.documentElement.lang;
export const locale = () => t("language.locale");

/** @param {string} name */
const readTexts = async (name) => JSON.parse(await fetchFile(`web/lang/${name}.json`));

/** Adds the texts that playing does not need. */
export async function useLaterTexts() {
  // The language may be switched meanwhile.
  while (laterIn !== language()) {
    const code = language();
    const later = await readTexts(`later/${code}`);
    if (code === language()) [strings, laterIn] = [{ ...strings, ...later }, code];
  }
}

/** @param {string} code */
export async function useLanguage(code) {
  const texts = await readTexts(code);
  strings = { ...texts, ...(laterIn && (await readTexts(`later/${code}`))) };
  laterIn &&= code;
  numbers = new Intl.NumberFormat(locale(), { useGrouping: false });
  plurals = new Intl.PluralRules(locale());
  document.documentElement.lang = code;
  document.documentElement.dir = t("language.direction");
}

/** @param {string} key */
export const hasText = (key) => key in strings;

/** @param {string} key @param {string} fallback */
export const textOr = (key, fallback) => (hasText(key) ? t(key) : fallback);

/**
 * The text for `key` with its {blanks} filled. Where it has plural forms, `n` picks one.
 * @param {string} key @param {Record<string, any>} [values]
 */
export function t(key, values = {}) {
  if (!hasText(key)) console.error(`Missing text: ${key}`);
  const entry = strings[key] ?? key;
  const text = typeof entry === "string" ? entry : (entry[plurals.select(Number(values.n))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? digits(value) : value;
  });
}

/** @param {number} value */
export const digits = (value) =>
  value < 0 ? `\u2066−${numbers.format(-value)}\u2069` : numbers.format(value);

/** @param {number} value */
export const signed = (value) => (value > 0 ? `\u2066+${digits(value)}\u2069` : digits(value));

/** What is meant, and what keyboards give for it. support/text.py has the same. @type {[string, RegExp][]} */
const TYPED_FOR = [
  ["", /[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]/g],
  [" ", /[\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000]/g],
  ['"', /[“”„‟«»]/g],
  ["'", /[‘’]/g],
  [",", /،/g],
  ["?", /؟/g],
  ["-", /[\u2010\u2011\u2013\u2212]/g],
  ["ی", /[يى]/g],
  ["ک", /ك/g],
];

/** Text as a plain keyboard would give it. For all that people type, but their own names and words. @param {string} typed */
export const normalised = (typed) =>
  TYPED_FOR.reduce((text, [meant, signs]) => text.replace(signs, meant), typed).replace(/[٠-٩۰-۹]/g, (digit) =>
    String(digit.charCodeAt(0) % 16),
  );

/** A whole number typed in Latin, Persian or Arabic digits, or NaN. @param {string} typed */
export function parseDigits(typed) {
  const latin = normalised(typed).trim();
  return /^\d+$/.test(latin) ? Number(latin) : NaN;
}

/** Each rank has its own text, since a rank's word may change before a suit. @param {string} code */
export const cardName = ([rank, suit]) => t(`card.${rank}`, { suit: t(`suit.${suit}`) });

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(locale()).format(items);

/**
 * Someone's own words, made safe to set in a sentence: they cannot turn or break the text around them.
 * @param {string} words
 */
export function isolated(words) {
  return `\u2068${words.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, "")}\u2069`;
}
