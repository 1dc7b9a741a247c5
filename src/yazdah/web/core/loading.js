// Loads a screen or a game when it is first needed. A browser never asks again for a module that failed
// to arrive, so its files are fetched first, all at once and as often as it takes, and imported from the cache.

import { all, h } from "./dom.js";
import { notify } from "./notices.js";
import { addressOf, fetchFile, Outdated, release } from "./release.js";
import { t, useLaterTexts } from "./text.js";

const RETRY_MS = 2500;
const present = new Set(all("link").map((link) => /** @type {HTMLLinkElement} */ (link).href));

export const pauseToRetry = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/** Resolves to what went wrong, if anything. @param {string} entry @returns {Promise<unknown>} */
export function prefetch(entry, withTexts = false) {
  const missing = release.needs[entry].filter((path) => !present.has(addressOf(path)));
  return Promise.all([...missing.map(fetchFile), withTexts && release.later.includes(entry) && useLaterTexts()]).then(
    () => null,
    (error) => error,
  );
}

/** @param {string} path */
const adopt = (path) =>
  new Promise((resolve, reject) => {
    const href = addressOf(path);
    if (present.has(href) || !present.add(href) || !path.endsWith(".css")) return resolve(null);
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: reject }));
  });

/**
 * The default export of `entry`, or nothing once it is no longer wanted.
 * @param {string} entry @param {AbortSignal} closed @returns {Promise<unknown>}
 */
export async function loadModule(entry, closed) {
  for (let error; (error = await prefetch(entry, true)); await pauseToRetry()) {
    if (closed.aborted) return;
    if (error instanceof Outdated) return location.reload();
    notify(t("link.offline"));
  }
  try {
    const [module] = await Promise.all([import(addressOf(entry)), ...release.needs[entry].map(adopt)]);
    return closed.aborted ? undefined : module.default;
  } catch (error) {
    console.error(error);
    notify(t("link.offline"));
    await pauseToRetry();
    location.reload();
  }
}
