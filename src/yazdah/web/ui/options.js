// A game's house rules in plain words, from the catalogue's declarations.

import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { presetName, rulesName } from "../core/setups.js";
import { digits, hasText, parseDigits, t, textOr } from "../core/text.js";
import { complain, dropdown, segments } from "./controls.js";

/** @import { Setup } from "../core/setups.js" */

/** @param {GameInfo} game @param {Setup} setup @param {(changes: Partial<Setup>) => void} change */
export const presetField = (game, setup, change) =>
  segments(
    "rules",
    t("setup.preset"),
    Object.keys(game.presets).map((name) => [name, presetName(name)]),
    setup.rules,
    (rules) => change({ rules, options: game.presets[rules] }),
  );

/** @param {GameInfo} game @param {OptionInfo} option */
const textKey = (game, option) => `${game.name}.option.${option.name}`;

/** @param {GameInfo} game @param {OptionInfo} option */
const labelOf = (game, option) => textOr(textKey(game, option), option.label);

/** @param {GameInfo} game @param {OptionInfo} option @param {Options[string]} value */
function wordsFor(game, option, value) {
  const key = `${textKey(game, option)}.${value}`;
  if (hasText(key)) return t(key);
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  return typeof value === "number" ? digits(value) : value;
}

/** @param {GameInfo} game @param {OptionInfo} option @param {Options[string]} value @param {(value: Options[string]) => void} set */
function inputFor(game, option, value, set) {
  const { name, type, choices = [], min = 0, max = Infinity } = option;
  if (type === "choice")
    return dropdown(
      { name },
      choices.map((choice) => [choice, wordsFor(game, option, choice)]),
      String(value),
      set,
    );
  if (type === "bool")
    return h("input", {
      name,
      type: "checkbox",
      role: "switch",
      checked: value,
      onchange: () => set(!value),
    });
  // A number field would refuse Persian digits.
  const check = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const typed = parseDigits(target.value);
    const fits = typed >= min && typed <= max;
    target.setCustomValidity(fits ? "" : t("setup.range", { min, max }));
    if (fits) set(typed);
  };
  const oninvalid = (/** @type {Event} */ event) => complain(event, t("setup.range", { min, max }));
  return h("input.number", {
    name,
    inputmode: "numeric",
    value: digits(Number(value)),
    onchange: check,
    oninvalid,
  });
}

/** @param {GameInfo} game @param {number} players */
const optionsFor = (game, players) =>
  game.options.filter(({ name }) => (modules[game.name].onlyWith?.[name] ?? players) === players);

/** @param {GameInfo} game @param {{options: Options, players: number}} setup @param {(options: Options) => void} change */
export const optionFields = (game, { options, players }, change) =>
  optionsFor(game, players).map((option) =>
    h(
      "label.option",
      {},
      h("span", {}, labelOf(game, option)),
      inputFor(game, option, options[option.name], (value) => change({ ...options, [option.name]: value })),
    ),
  );

/** A bracket in a label says how to type the value, so it is left out. @param {GameInfo} game @param {Pick<State, "rules" | "options" | "clock" | "seats">} table */
export function houseRules(game, table) {
  const line = (/** @type {string} */ label, /** @type {string} */ value) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return [
    h("p.hint", {}, rulesName(game, table)),
    h(
      "dl.facts",
      {},
      optionsFor(game, table.seats.length).map((option) =>
        line(
          labelOf(game, option).replace(/ \(.*\)$/, ""),
          wordsFor(game, option, table.options[option.name]),
        ),
      ),
      line(t("setup.clock"), duration(table.clock ?? 0)),
    ),
  ];
}

/** @param {number} seconds */
export function duration(seconds) {
  if (!seconds) return t("clock.none");
  if (seconds % 3600 === 0) return t("clock.hours", { n: seconds / 3600 });
  return seconds % 60 === 0 ? t("clock.minutes", { n: seconds / 60 }) : t("clock.seconds", { n: seconds });
}
