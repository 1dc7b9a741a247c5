// The player that this browser is. Its key is in a cookie that no script can read, so the page keeps
// only a copy of what the server last said.

import { noteBar } from "./admission.js";
import { errorText, Refusal, request } from "./api.js";
import { forgetMatches, keepMatch, keptMatches } from "./matches.js";
import { notify } from "./notices.js";
import { changeSettings, settings } from "./settings.js";
import { load, save } from "./storage.js";
import { t } from "./text.js";

/** @import { KeptMatch } from "./matches.js" */

const ADOPTED_AT_ONCE = 20;
const changes = new EventTarget();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Promise<unknown> | null} */
let refreshing = null;
let cookiesRefused = false;

/** @returns {(Me & {readAt: number}) | null} */
export const player = () => load("player", null);

/** @param {() => void} changed @param {AbortSignal} signal */
export const watchPlayer = (changed, signal) => changes.addEventListener("change", changed, { signal });

/** @param {Me | null} me @param {number} [readAt] When the server was asked. */
export function keepPlayer(me, readAt = Date.now()) {
  save("player", me && { readAt, ...me });
  changes.dispatchEvent(new Event("change"));
}

/**
 * One thing at a time: two at once could make two players, or let an old answer replace a new one.
 * @template T @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** For what must never get in the way of play. The next visit tries again. @param {() => Promise<unknown>} work */
const quietly = (work) =>
  inTurn(work).catch(async (error) => {
    if (!(error instanceof Refusal)) console.error(error);
    else if (error.code === "signed_out") await signedOut();
    else if (error.code === "name_removed") notify(errorText(error));
    else if (error.code === "no_key") keepPlayer(null);
  });

/** Reads who this browser is. A name typed here since the last reading stays; otherwise the server's holds. */
export async function readPlayer() {
  const readAt = Date.now();
  const { me, signed_out, blocked } = await request("/visit");
  noteBar(blocked ? "blocked" : "");
  // A block can be undone, so nothing is forgotten.
  if (blocked) throw new Refusal("blocked");
  if (signed_out) return forgetPlayer("me.signed_out");
  const [before, typed] = [player(), settings.name.trim()];
  const edited = typed && before && before.player === me?.player && typed !== before.name;
  if (me?.name && !edited) changeSettings({ name: me.name });
  keepPlayer(me, readAt);
}

/** @param {string} name */
async function makePlayer(name) {
  if (player() || cookiesRefused) return;
  await request("/players", { body: { browser: true } });
  await readPlayer();
  cookiesRefused = !player();
  // The cookie's player may have had a name all along, which the one just typed replaces.
  if (name && !cookiesRefused) changeSettings({ name });
}

/** @param {string} name */
export async function sendName(name) {
  if (!name || !player() || name === player()?.name) return;
  const typed = settings.name;
  const me = await request("/me", { method: "PATCH", body: { name } });
  // The server may have tidied the name, and more may have been typed meanwhile.
  if (me.name && settings.name === typed) changeSettings({ name: me.name });
  keepPlayer(me);
}

/**
 * Offers seats to the player, and returns the tables among them that are the player's.
 * @param {HeldSeatRequest[]} seats @param {boolean} [share] Even those of another player.
 */
export async function offerSeats(seats, share = false) {
  /** @type {string[]} */
  const own = [];
  for (let start = 0; start < seats.length; start += ADOPTED_AT_ONCE) {
    const batch = seats.slice(start, start + ADOPTED_AT_ONCE);
    const { tables } = await request("/me/seats", { body: { seats: batch, share } });
    own.push(...tables);
    for (const { table, token: kept } of heldSeats()) {
      if (batch.some(({ table: offered, token }) => offered === table && token === kept))
        keepMatch(table, { offeredTo: player()?.player, adopted: tables.includes(table) });
    }
  }
  return own;
}

/** @param {(match: KeptMatch) => unknown} [wanted] @returns {HeldSeatRequest[]} */
export const heldSeats = (wanted = () => true) =>
  keptMatches()
    .filter(wanted)
    .flatMap(({ table, token }) => (token ? [{ table, token }] : []));

/**
 * Makes a player if this browser has none, and gives it the name. It never fails.
 * @param {string} [name] The page's stand-in for a missing name counts as none.
 */
export async function ensurePlayer(name = settings.name) {
  const chosen = name === t("name.default") && name !== settings.name ? "" : name.trim();
  await quietly(() => makePlayer(chosen).then(() => sendName(chosen)));
}

/** Resolves to whether the seat is the player's. It never fails. @param {string} table @param {string} token */
export async function adoptSeat(table, token) {
  const own = await quietly(async () => {
    await makePlayer("");
    return player() && (await offerSeats([{ table, token }])).includes(table);
  });
  return Boolean(own);
}

/** Brings the copy up to date, and gives the player the seats that only this browser holds. It never fails. */
export const refreshPlayer = () =>
  (refreshing ??= quietly(async () => {
    await readPlayer();
    if (heldSeats(({ offeredTo }) => !offeredTo).length > 0) await makePlayer("");
    const id = player()?.player;
    if (!id) return;
    if ((await offerSeats(heldSeats(({ offeredTo }) => offeredTo !== id))).length > 0) await readPlayer();
    await sendName(settings.name.trim());
  }).finally(() => (refreshing = null)));

/** Leaves nothing of the player on this device. @param {string} textKey What to say. */
export function forgetPlayer(textKey) {
  forgetMatches(textKey === "me.deleted");
  changeSettings({ name: "" });
  keepPlayer(null);
  notify(t(textKey));
}

/** For the wire's `signed_out`. Resolves once the dead cookie, which no table accepts, is gone too. */
export async function signedOut() {
  forgetPlayer("me.signed_out");
  await request("/visit").catch(() => {});
}
