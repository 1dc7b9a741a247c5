// The server's games and bots, and each game's own module.

import { request } from "./api.js";
import { loadModule } from "./loading.js";
import { release } from "./release.js";
import { load, save } from "./storage.js";

/** @type {Catalogue} */
export const catalogue = load("catalogue", { games: [], bots: [], reactions: [], name_length: 0, chat_length: 0 });
/** @type {Record<string, GameModule>} Those that `loadGame` has loaded. */
export const modules = {};

/** @param {string} name */
export const gameInfo = (name) => catalogue.games.find((game) => game.name === name);

/** @param {string} game @param {string} route */
export const offers = (game, route) => release.games[game].screens.some((screen) => screen === route);

/** @param {string} name */
export const gameEntry = (name) => `games/${name}/web/index.js`;

/** Resolves to whether the game is ready. @param {string} name @param {AbortSignal} closed */
export async function loadGame(name, closed) {
  const module = await loadModule(gameEntry(name), closed);
  if (module) modules[name] = /** @type {GameModule} */ (module);
  return Boolean(module);
}

/** @param {Catalogue} source */
function adopt(source) {
  // A catalogue stored by an older release lists bots only for all games together.
  const games = source.games
    .filter(({ name }) => name in release.games)
    .map((game) => ({ ...game, bots: game.bots ?? source.bots }));
  save("catalogue", Object.assign(catalogue, source, { games }));
}

/**
 * Starts from the stored catalogue when there is one, so that the page opens without its server.
 * @param {() => void} refreshed Called if the server's arrives later.
 */
export async function loadCatalogue(refreshed) {
  if (release.catalogue) return adopt(release.catalogue);
  const fresh = request("/games").then(adopt);
  if (catalogue.games.length === 0) return fresh;
  adopt(catalogue);
  fresh.then(refreshed, () => {});
}
