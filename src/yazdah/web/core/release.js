// What the server says of this release of the page, and its files.

/**
 * @type {{
 *   languages: Record<string, string>,
 *   routes: Record<Route, {address: string, screen: string, part?: string, icon?: string}>,
 *   games: Record<string, GameAbout>,
 *   needs: Record<string, string[]>,
 *   later: string[],
 *   catalogue: Catalogue | null,
 *   server: boolean,
 * }} `languages` has each one's own name; `needs` has the files behind each screen, game and part.
 * Those in `later` also need the texts that the first load leaves out. A page with no `server` brings its `catalogue`.
 */
export const release = JSON.parse(document.documentElement.dataset.release ?? "");

/** The path at which the page lives. A file host may have put it anywhere. */
export const PAGE = release.server ? "/" : location.pathname;

/** An upgrade has taken this release's files away, and only a fresh page knows the new ones. */
export class Outdated extends Error {}

/** @param {string} path Within the package. */
export const addressOf = (path) => new URL(`../../${path}`, import.meta.url).href;

/** @param {string} path */
export async function fetchFile(path) {
  const answer = await fetch(addressOf(path));
  if (!answer.ok) throw answer.status === 404 ? new Outdated(path) : new Error(path);
  return answer.text();
}
