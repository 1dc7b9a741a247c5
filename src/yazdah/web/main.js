import { gameInfo, loadCatalogue } from "./core/catalogue.js";
import { redraw, startNavigation } from "./core/navigation.js";
import { applySettings, changeSettings, settings } from "./core/settings.js";
import { language, LANGUAGES, useLanguage } from "./core/text.js";
import { homeScreen } from "./screens/home.js";
import { lessonScreen } from "./screens/lesson.js";
import { recordScreen } from "./screens/record.js";
import { reviewScreen } from "./screens/review.js";
import { rulesScreen } from "./screens/rules.js";
import { setupScreen } from "./screens/setup.js";
import { matchScreen } from "./screens/table.js";

/** @type {Map<string, (root: HTMLElement, game: GameInfo) => PageScreen>} By the word after `#/`. */
const GAME_SCREENS = new Map([
  ["bots", (root, game) => setupScreen(root, game, false)],
  ["friends", (root, game) => setupScreen(root, game, true)],
  ["rules", rulesScreen],
  ["lesson", lessonScreen],
]);

/** @param {HTMLElement} root */
function route(root) {
  const table = location.pathname.match(/^\/t\/([^/]+)/)?.[1];
  if (table) return matchScreen(root, table);
  const review = location.pathname.match(/^\/r\/([^/]+)/)?.[1];
  if (review) return reviewScreen(root, review);
  const [, word, name] = location.hash.split("/");
  if (word === "review") return recordScreen(root);
  const [screen, game] = [GAME_SCREENS.get(word), gameInfo(name)];
  return screen && game ? screen(root, game) : homeScreen(root);
}

/** `?lang=` counts as a choice and is remembered. Without any choice the server has followed the browser. */
function chosenLanguage() {
  const address = new URL(location.href);
  const asked = address.searchParams.get("lang");
  if (asked && Object.hasOwn(LANGUAGES, asked)) {
    changeSettings({ language: asked });
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
  }
  return settings.language in LANGUAGES ? settings.language : language();
}

export async function start() {
  applySettings();
  await Promise.all([useLanguage(chosenLanguage()), loadCatalogue(redraw)]);
  startNavigation(route);
  // Plain HTTP has no service worker, and the page needs none.
  navigator.serviceWorker?.register("/worker.js").catch(() => {});
}
