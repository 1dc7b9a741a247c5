// Whether the server lets this browser in. A closed one's secret comes in a link, and is then kept in a cookie.

import { Refusal, request } from "./api.js";
import { load, save } from "./storage.js";

/** @typedef {"closed" | "blocked" | ""} Bar */

/** @type {Bar} */
let bar = "";
let wrong = false;

/** Whether the last link that was tried here was no good. */
export const hadWrongLink = () => wrong;

/** Why the server last turned this browser away, if it did. */
export const barred = () => bar;

/** @param {Bar} why */
export function noteBar(why) {
  if (why === bar) return;
  bar = why;
  dispatchEvent(new Event("barred"));
}

/** @param {string} link */
export const secretIn = (link) => link.match(/[#&]pass=(\w*)/)?.[1];

/** Resolves to whether it is the right one. @param {string} secret */
export async function enter(secret) {
  try {
    await request("/entry", { body: { secret } });
    wrong = false;
  } catch (error) {
    // Any other refusal would come again: an open server, for one, has no such request.
    if (!(error instanceof Refusal) || ["offline", "storage", "too_fast"].includes(error.code)) throw error;
    wrong = true;
  }
  return !wrong;
}

/** Moves a link's secret out of the address, from where it could be shared by mistake. Says whether there was one. */
export function takeSecret() {
  const secret = secretIn(location.hash);
  if (secret === undefined) return false;
  save("pass", secret);
  const rest = location.hash.replace(/[#&]pass=\w*/, "").replace(/^&/, "#");
  history.replaceState(history.state, "", location.pathname + location.search + rest);
  return true;
}

/** It is kept until the server has answered, so that a poor connection does not waste the link. */
export async function sendSecret() {
  const secret = load("pass", /** @type {string | null} */ (null));
  if (secret === null) return;
  const right = await enter(secret);
  save("pass", null);
  if (right) noteBar("");
}
