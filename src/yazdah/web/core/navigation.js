// Which screen is open, by the addresses in routes.json.

import { gameEntry, gameInfo, loadGame, offers } from "./catalogue.js";
import { h } from "./dom.js";
import { loadModule, prefetch } from "./loading.js";
import { PAGE, release } from "./release.js";

/** Marks the history's entries. A pasted address that differs only after its # comes as Back does, but unmarked. */
const VISITED = { visited: true };

/** @type {PageScreen | null} */
let current = null;
let visit = new AbortController();
let address = "";

/** @param {Route} route @param {string} [value] For the blank in its address. @param {string} [rest] For the screen to read. */
export const link = (route, value = "", rest = "") =>
  PAGE + release.routes[route].address.slice(1).replace(/\{\w+\}/, value) + (rest && `/${rest}`);

/** @param {string} id */
export const isKeptHere = (id) => id.startsWith("here-");

/** @param {string} id @returns {Route} */
export const tableRoute = (id) => (isKeptHere(id) ? "here" : "table");

/** @param {Route} route */
const screenEntry = (route) => `web/screens/${release.routes[route].screen}.js`;

/** What a game brings to this route alone, if anything. @param {Route} route @param {string} game */
function partEntry(route, game) {
  const entry = `games/${game}/web/${release.routes[route].part}`;
  return entry in release.needs ? entry : undefined;
}

/** @returns {{route: Route, id?: string, game?: string, rest?: string}} */
function locate() {
  for (const route of /** @type {Route[]} */ (Object.keys(release.routes))) {
    const pattern = release.routes[route].address.replace(/\{(\w+)\}/, "(?<$1>[^/#]+)");
    const found = ((release.server ? location.pathname : "/") + location.hash).match(`^${pattern}(?:/(?<rest>.*)|#|$)`);
    if (found && route !== "home") return { route, ...found.groups };
  }
  return { route: "home" };
}

/** Starts to fetch what a route will need. @param {{route: Route, game?: string}} place */
export function prepare({ route, game = "" } = locate()) {
  const part = partEntry(route, game);
  prefetch(screenEntry(route));
  if (Object.hasOwn(release.games, game)) prefetch(gameEntry(game));
  if (part) prefetch(part);
}

async function open() {
  setAddress(location.href);
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  visit.abort();
  current?.close?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (current) root.replaceChildren(h("div.emblem.turning"));
  current = null;

  const closed = (visit = new AbortController()).signal;
  const { route: asked, id = "", game: name = "", rest = "" } = locate();
  const game = gameInfo(name);
  const route = !name || (game && offers(name, asked)) ? asked : "home";
  const entry = partEntry(route, name);
  const [screen, ready, part] = await Promise.all([
    loadModule(screenEntry(route), closed),
    !game || loadGame(name, closed),
    entry && loadModule(entry, closed),
  ]);
  if (!screen || !ready || (entry && !part) || closed.aborted) return;
  root.replaceChildren();
  current = /** @type {OpenScreen} */ (screen)(root, {
    route,
    id,
    game: /** @type {GameInfo} */ (game),
    part,
    rest,
    closed,
  });
  current.draw();
  scrollTo(0, 0);
}

export const redraw = () => current?.draw();

/** In place of any address's screen, for a page that will not navigate. @param {() => void} draw */
export function showOnly(draw) {
  current = { draw };
  draw();
}

/** Changes the address, and leaves the screen and what it keeps in the history as they are. @param {string} next */
export function setAddress(next) {
  history.replaceState({ ...history.state, ...VISITED }, "", next);
  address = location.href;
}

/** The browser's Back first closes what lies on top of the screen. @param {PopStateEvent} event */
function back({ state }) {
  if (!state?.visited) return void open();
  const dialog = document.querySelector("dialog");
  const earlier = location.href;
  dialog?.close();
  if (!dialog && !current?.back?.()) return void open();
  // The screen may have set its address, and so written over the earlier page's.
  history.replaceState(state, "", earlier);
  history.pushState(VISITED, "", address);
}

/** @param {string} next */
export async function go(next) {
  history.pushState(null, "", next);
  await open();
  // A screen reader should start again from the top, as it does on a new page.
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** Goes to what a request makes, unless the player has gone elsewhere by then. @param {Route} route @param {Promise<string>} made */
export async function goWhenMade(route, made) {
  const { signal } = visit;
  const id = await made;
  if (!signal.aborted) go(link(route === "table" ? tableRoute(id) : route, id));
}

export function startNavigation() {
  addEventListener("popstate", back);
  document.addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a[href^='/']:not([download])");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(anchor.getAttribute("href") ?? "/");
  });
  open();
}
