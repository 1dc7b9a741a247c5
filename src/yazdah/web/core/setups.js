// How this player likes each game set up, and opening a table that way.

import { request } from "./api.js";
import { keepMatch } from "./matches.js";
import { go } from "./navigation.js";
import { settings } from "./settings.js";
import { load, save } from "./storage.js";
import { t } from "./text.js";

/** @typedef {{rules: string, options: Options, players: number, clock: number, bot: string}} Setup */

const USUAL_BOT = "medium";

/** @param {GameInfo} game @returns {Setup} */
export function rememberedSetup(game) {
  /** @type {Partial<Setup>} */
  const kept = load(`setup.${game.name}`, {});
  const rules = kept.rules && kept.rules in game.presets ? kept.rules : t("language.preset");
  const options = Object.fromEntries(
    game.options.map(({ name }) => [name, kept.options?.[name] ?? game.presets[rules][name]]),
  );
  return {
    rules,
    options,
    players: kept.players ?? game.seats[0],
    clock: kept.clock ?? 0,
    bot: kept.bot ?? USUAL_BOT,
  };
}

/** @param {GameInfo} game @param {Setup} setup */
export const rememberSetup = (game, setup) => save(`setup.${game.name}`, setup);

/** @param {GameInfo} game @param {Pick<Setup, "rules" | "options">} setup */
export function rulesName(game, { rules, options }) {
  const changed = game.options.some(({ name }) => options[name] !== game.presets[rules][name]);
  return t(changed ? "preset.changed" : "preset.plain", { preset: t(`preset.${rules}`) });
}

/** @param {GameInfo} game @param {Setup} setup @param {string[]} others "human" or a level, for each other seat. */
export async function openTable(game, { rules, options, clock }, others) {
  const body = {
    game: game.name,
    rules,
    options,
    name: settings.name.trim() || t("name.default"),
    seats: ["human", ...others],
    clock: (others.includes("human") && clock) || undefined,
  };
  const { table, token } = await request("/tables", { body });
  keepMatch(table, { token });
  go(`/t/${table}`);
}

/** @param {GameInfo} game */
export function playBots(game) {
  const setup = rememberedSetup(game);
  return openTable(game, setup, Array(setup.players - 1).fill(setup.bot));
}
