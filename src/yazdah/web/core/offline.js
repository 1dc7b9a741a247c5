// Going on without the server: when to turn to this device, and whether it has all that it needs.

import { Refusal, request } from "./api.js";
import { loadModule, prefetch } from "./loading.js";
import { unsentMatches } from "./matches.js";
import { Outdated, PAGE, release } from "./release.js";
import { keysFrom, load, save } from "./storage.js";

const DEVICE = "web/device/index.js";
/** With an engine at hand, nobody need wait longer for a server, nor try one again sooner. */
const [PATIENCE_MS, AWAY_MS] = [4000, 30000];
// A module whose one function makes a vector.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

let missedAt = -Infinity;
addEventListener("online", () => (missedAt = -Infinity));

export const canRunEngine = () => Boolean(globalThis.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE)));

/** @returns {"ready" | "on_request" | "storing" | ""} Empty while that is not known, or cannot be. */
export const readiness = () => load("readiness", "");

/** Whether the device should answer at once. */
export const isServerAway = () =>
  !release.server || (readiness() === "ready" && (!navigator.onLine || performance.now() - missedAt < AWAY_MS));

/** @returns {Promise<typeof import("../device/index.js").default>} */
export async function device() {
  const error = await prefetch(DEVICE, true);
  if (error && !(error instanceof Outdated)) throw new Refusal("offline");
  return /** @type {any} */ (loadModule(DEVICE, new AbortController().signal));
}

/**
 * Asks the server, or if that is away the device, whose code `here` gets.
 * @template T
 * @param {(patience?: number) => Promise<T>} there @param {(parts: Awaited<ReturnType<typeof device>>) => Promise<T>} here
 */
export async function wherever(there, here) {
  if (!isServerAway()) {
    try {
      return await there(readiness() === "ready" ? PATIENCE_MS : undefined);
    } catch (error) {
      const code = error instanceof Refusal && error.code;
      // What the device holds still works for someone whose link has been replaced.
      if (code !== "offline" && !(code === "closed" && readiness() === "ready")) throw error;
      missedAt = performance.now();
    }
  }
  return here(await device());
}

/** A request that the device can answer too. @type {Api} */
export const requestAnywhere = (
  /** @type {string} */ path,
  /** @type {{body?: {}, method?: string, token?: string}} */ { body } = {},
) => {
  const here = (/** @type {Awaited<ReturnType<typeof device>>} */ parts) => parts.answer(path, body);
  if (path.startsWith("/reviews/"))
    return path.startsWith("/reviews/here-") ? device().then(here) : ask(path, { body });
  return wherever((patience) => ask(path, { body, patience }), here);
};
const ask = /** @type {(path: string, extras: object) => Promise<any>} */ (request);

/** Sends what was done with no server. */
export function catchUp() {
  if (release.server && keysFrom("unsent.").length + unsentMatches().length > 0)
    device().then(
      (parts) => parts.sendUnsent(),
      () => {},
    );
}

/** Has the service worker store the page and, unless data is to be saved, the engine. @param {() => void} changed */
export async function storeForOffline(changed, evenIfSaving = false) {
  /** @param {ReturnType<typeof readiness>} found */
  const note = (found) => found !== readiness() && [save("readiness", found), changed()];
  // Plain HTTP has no service worker, and the page needs none.
  const registered = await navigator.serviceWorker
    ?.register(new URL("worker.js", location.origin + PAGE))
    .catch(() => {});
  if (!registered || !canRunEngine()) return note("");
  const { active } = await navigator.serviceWorker.ready;
  /** @param {boolean} download @returns {Promise<boolean>} */
  const isWhole = (download) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      active?.postMessage(download, [port2]);
    });
  if (await isWhole(false)) return note("ready");
  const isSaving = /** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData;
  if (isSaving && !evenIfSaving) return note("on_request");
  note("storing");
  return note((await isWhole(true)) ? "ready" : "on_request");
}
