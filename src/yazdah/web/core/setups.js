// How this player likes each game set up.

import { load, save } from "./storage.js";
import { t, textOr } from "./text.js";

/** @typedef {{rules: string, options: Options, players: number, clock: number, bot: string}} Setup */

const USUAL_BOT = "medium";

/** @template T @param {T[]} offered @param {(T | undefined)[]} wishes */
const firstAmong = (offered, ...wishes) =>
  wishes.find((wish) => offered.some((each) => each === wish)) ?? offered[0];

/** @param {string} rules */
export const presetName = (rules) => textOr(`preset.${rules}`, rules);

/** @param {GameInfo} game @returns {Setup} */
export function rememberedSetup(game) {
  /** @type {Partial<Setup>} */
  const kept = load(`setup.${game.name}`, {});
  const rules = firstAmong(Object.keys(game.presets), kept.rules, t("language.preset"));
  const options = Object.fromEntries(
    game.options.map(({ name }) => [name, kept.options?.[name] ?? game.presets[rules][name]]),
  );
  return {
    rules,
    options,
    players: firstAmong(game.seats, kept.players),
    clock: kept.clock ?? 0,
    bot: firstAmong(game.bots, kept.bot, USUAL_BOT, game.bots.at(-1)),
  };
}

/** @param {GameInfo} game @param {Setup} setup */
export const rememberSetup = (game, setup) => save(`setup.${game.name}`, setup);

/** @param {GameInfo} game @param {Pick<Setup, "rules" | "options">} setup */
export function rulesName(game, { rules, options }) {
  const changed = game.options.some(({ name }) => options[name] !== game.presets[rules][name]);
  return t(changed ? "preset.changed" : "preset.plain", { preset: presetName(rules) });
}
