// A game's house rules in plain words, from the catalogue's declarations.

import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { presetName, rulesName } from "../core/setups.js";
import { digits, hasText, t, textOr } from "../core/text.js";
import { segments } from "./controls.js";

/** @import { Setup } from "../core/setups.js" */

/** The needs of the choices that were made. @param {GameInfo} game @param {Options} options */
export const needsOf = (game, options) =>
  modules[game.name].needs?.filter(({ option, choice }) => options[option] === choice) ?? [];

/** A preset with house rules, and whatever those need. @param {GameInfo} game @param {string} rules @param {Options} house */
export function optionsUnder(game, rules, house) {
  const options = { ...game.presets[rules], ...house };
  for (const { needed } of needsOf(game, options)) options[needed] = true;
  return options;
}

/** @param {GameInfo} game @param {Setup} setup @param {(changes: Partial<Setup>) => void} change */
export const presetField = (game, setup, change) =>
  segments(
    "rules",
    t("setup.preset"),
    Object.keys(game.presets).map((name) => [name, presetName(name)]),
    setup.rules,
    (rules) => change({ rules, options: optionsUnder(game, rules, setup.house) }),
  );

/** @param {GameInfo} game @param {OptionInfo} option */
const textKey = (game, option) => `${game.name}.option.${option.name}`;

/** @param {GameInfo} game @param {OptionInfo} option */
export const labelOf = (game, option) => textOr(textKey(game, option), option.label);

/** A bracket in a label says how to type the value. @param {GameInfo} game @param {OptionInfo} option */
export const plainLabel = (game, option) => labelOf(game, option).replace(/ \(.*\)$/, "");

/** @param {GameInfo} game @param {OptionInfo} option @param {Options[string]} value */
export function wordsFor(game, option, value) {
  const key = `${textKey(game, option)}.${value}`;
  if (hasText(key)) return t(key);
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  return typeof value === "number" ? digits(value) : value;
}

/** @param {GameInfo} game @param {number} players */
export const optionsFor = (game, players) =>
  game.options.filter(({ name }) => (modules[game.name].onlyWith?.[name] ?? players) === players);

/** @param {string} label @param {string} value */
const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** @param {GameInfo} game @param {Pick<Setup, "rules" | "options">} table @param {number} players @param {Child} [more] */
export const ruleFacts = (game, table, players, more) => [
  h("p.hint", {}, rulesName(game, table)),
  h(
    "dl.facts",
    {},
    optionsFor(game, players).map((option) =>
      fact(plainLabel(game, option), wordsFor(game, option, table.options[option.name])),
    ),
    more,
  ),
];

/** @param {GameInfo} game @param {Pick<State, "rules" | "options" | "clock" | "seats">} table */
export const houseRules = (game, table) =>
  ruleFacts(game, table, table.seats.length, fact(t("setup.clock"), duration(table.clock ?? 0)));

/** @param {number} seconds */
export function duration(seconds) {
  if (!seconds) return t("clock.none");
  if (seconds % 3600 === 0) return t("clock.hours", { n: seconds / 3600 });
  return seconds % 60 === 0 ? t("clock.minutes", { n: seconds / 60 }) : t("clock.seconds", { n: seconds });
}
