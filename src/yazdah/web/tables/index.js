// The screens' only way to a table, and so the one place that chooses where tables are kept.

import { goWhenMade, prepare } from "../core/navigation.js";
import { device, wherever } from "../core/offline.js";
import { release } from "../core/release.js";
import { settings } from "../core/settings.js";
import { opponentsOf, rememberedSetup } from "../core/setups.js";
import { t } from "../core/text.js";
import { RemoteTable } from "./remote.js";
import { askForQuickTable, createRemoteTable } from "./requests.js";

export * from "./fairness.js";
export { refreshMatch, reviewOfTable } from "./requests.js";
export { startsByItself } from "./waiting.js";

const ownName = () => settings.name.trim() || t("name.default");

/** @param {string} id @param {TableListener} listener @returns {Table} */
export const openTable = (id, listener) => new RemoteTable(id, listener);

/**
 * Makes a table and goes there. A match against bots is played on this device if the server is away.
 * @param {GameInfo} game @param {import("../core/setups.js").Setup} setup
 * @param {string[]} others "human" or a level, for each other seat.
 * @param {string[]} [names] By other seat, if its people all share this device.
 */
export function createTable(game, { rules, options, clock }, others, names) {
  const [setup, name, inCompany] = [{ game: game.name, rules, options }, ownName(), others.includes("human")];
  /** @param {number} [patience] */
  const there = (patience) =>
    createRemoteTable(
      { ...setup, name, seats: ["human", ...others], clock: (inCompany && clock) || undefined },
      patience,
    );
  const company = others.map((kind, place) =>
    kind === "human" ? { name: names?.[place] ?? "", bot: null } : { name: null, bot: kind },
  );
  /** @param {Awaited<ReturnType<typeof device>>} parts */
  const here = (parts) => parts.createTable({ ...setup, seats: [{ name, bot: null }, ...company] });
  const id = !inCompany ? wherever(there, here) : names ? device().then(here) : there();
  prepare({ route: release.server ? "table" : "here", game: game.name });
  return goWhenMade("table", id);
}

/** @param {GameInfo} game @param {string} rules @param {AbortSignal} signal Ends the wait. */
export function findQuickTable(game, rules, signal) {
  prepare({ route: "table", game: game.name });
  return askForQuickTable({ game: game.name, rules, name: ownName() }, signal);
}

/** @param {GameInfo} game */
export function playBots(game) {
  const setup = rememberedSetup(game);
  return createTable(game, setup, opponentsOf(setup));
}
