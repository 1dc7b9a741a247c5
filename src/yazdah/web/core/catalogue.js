// The server's games and bots, and each game's own module.

import { request } from "./api.js";
import { load, save } from "./storage.js";

/** @type {Catalogue} */
export const catalogue = load("catalogue", { games: [], bots: [], reactions: [], name_length: 0 });
/** @type {Record<string, GameModule>} */
export const modules = {};

/** @param {string} name */
export const gameInfo = (name) => catalogue.games.find((game) => game.name === name);

/** @param {Catalogue} source */
async function adopt(source) {
  const loading = source.games.map(async ({ name }) => {
    modules[name] = (await import(`../../games/${name}/web/index.js`)).default;
  });
  await Promise.all(loading);
  save("catalogue", Object.assign(catalogue, source));
}

/**
 * Starts from the stored catalogue when there is one, so that the page opens offline.
 * @param {() => void} refreshed Called if the server's arrives later.
 */
export async function loadCatalogue(refreshed) {
  const fresh = () => request("/games").then(adopt);
  if (catalogue.games.length === 0) return fresh();
  await adopt(catalogue).catch(fresh);
  fresh().then(refreshed, () => {});
}
