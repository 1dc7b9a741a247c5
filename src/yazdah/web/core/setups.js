// How this player likes each game set up.

import { range } from "./dom.js";
import { load, save } from "./storage.js";
import { t, textOr } from "./text.js";

/**
 * @typedef {object} Setup
 * @property {string} rules
 * @property {Options} house What the player set, which outlasts a change of preset.
 * @property {Options} options The preset with the house rules.
 * @property {number} players
 * @property {number} clock
 * @property {string} bot The level that was chosen last.
 * @property {string[]} levels One for each other seat of the largest table.
 */

export const USUAL_BOT = "medium";

/** @template T @param {T[]} offered @param {(T | undefined)[]} wishes */
const firstAmong = (offered, ...wishes) =>
  wishes.find((wish) => offered.some((each) => each === wish)) ?? offered[0];

/** @param {string} rules */
export const presetName = (rules) => textOr(`preset.${rules}`, rules);

/** @param {GameInfo} game @param {Partial<Setup>} [kept] @returns {Setup} */
export function rememberedSetup(game, kept = load(`setup.${game.name}`, {})) {
  const rules = firstAmong(Object.keys(game.presets), kept.rules, t("language.preset"));
  const options = Object.fromEntries(
    game.options.map(({ name }) => [name, kept.options?.[name] ?? game.presets[rules][name]]),
  );
  const changes = Object.entries(options).filter(([name, value]) => value !== game.presets[rules][name]);
  const bot = firstAmong(game.bots, kept.bot, USUAL_BOT, game.bots.at(-1));
  return {
    rules,
    house: kept.house ?? Object.fromEntries(changes),
    options,
    players: firstAmong(game.seats, kept.players),
    clock: kept.clock ?? 0,
    bot,
    levels: range(Math.max(...game.seats) - 1).map((seat) => firstAmong(game.bots, kept.levels?.[seat], bot)),
  };
}

/** @param {Setup} setup */
export const opponentsOf = ({ levels, players }) => levels.slice(0, players - 1);

/** @param {GameInfo} game @param {Setup} setup */
export const rememberSetup = (game, setup) => save(`setup.${game.name}`, setup);

/** As the server judges it. @param {GameInfo} game @param {Options} options */
export const hasUsualRules = (game, options) =>
  game.options.every(({ name }) => Object.values(game.presets).some((preset) => preset[name] === options[name]));

/** @param {GameInfo} game @param {Pick<Setup, "rules" | "options">} setup */
export function rulesName(game, { rules, options }) {
  const changed = game.options.some(({ name }) => options[name] !== game.presets[rules][name]);
  return t(changed ? "preset.changed" : "preset.plain", { preset: presetName(rules) });
}
