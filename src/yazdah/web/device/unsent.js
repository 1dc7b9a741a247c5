// What was done here that the server has yet to hear of. Each request is safe to send twice.

import { Refusal, request } from "../core/api.js";
import { forgetMatch, keepMatch, keptMatches } from "../core/matches.js";
import { ensurePlayer, player, refreshPlayer } from "../core/player.js";
import { release } from "../core/release.js";
import { keysFrom, load, save } from "../core/storage.js";

/** Of the matches that the server has too, so many stay to be reviewed with no connection. */
const COPIES_KEPT = 20;
const FINAL = ["bad_record", "bad_request", "bad_name", "too_large", "no_puzzle", "illegal_move"];

/** @type {Promise<unknown> | undefined} */
let sending;

/** @param {string} name @param {string} path @param {object} body */
export function sendLater(name, path, body) {
  if (release.server) save(`unsent.${name}`, { name, path, body, at: Date.now() });
}

async function sendAll() {
  await ensurePlayer();
  const unsent = keysFrom("unsent.").map((key) => load(key, { name: "", path: "", body: {}, at: 0 }));
  for (const { name, path, body } of player() ? unsent.sort((one, other) => one.at - other.at) : []) {
    const answer = await /** @type {(path: string, extras: object) => Promise<any>} */ (request)(path, { body }).catch(
      (error) => error,
    );
    if (answer instanceof Refusal ? !FINAL.includes(answer.code) : "waiting" in answer) break;
    save(`unsent.${name}`, null);
    if (path === "/me/matches" && answer.table) keepMatch(name, { joined: answer.table });
  }
  for (const { table } of keptMatches()
    .filter(({ joined }) => joined)
    .slice(COPIES_KEPT))
    forgetMatch(table);
  await refreshPlayer();
}

export const sendUnsent = () => (sending ??= sendAll().finally(() => (sending = undefined)));
