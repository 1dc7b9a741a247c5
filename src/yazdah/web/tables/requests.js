// What is asked of a table on the server without sitting at it.

import { request } from "../core/api.js";
import { glanceAt, keepMatch, keptMatch } from "../core/matches.js";
import { ensurePlayer } from "../core/player.js";

/** Returns its id. @param {NewTableRequest} body @param {number} [patience] */
export async function createRemoteTable(body, patience) {
  const { table, token } = await request("/tables", { body, patience });
  keepMatch(table, { token });
  ensurePlayer(body.name);
  return table;
}

/** The id of its match's review. @param {string} id */
export const reviewOfTable = async (id) => (await request(`/tables/${id}/review`, { body: {} })).review;

/** Returns its id. The player comes first, whose rating finds the company. @param {QuickMatchRequest} body @param {AbortSignal} signal */
export async function askForQuickTable(body, signal) {
  await ensurePlayer();
  const { table, token } = await request("/quick", { body, signal });
  keepMatch(table, { token, quick: true });
  return table;
}

/** Updates what is kept of a match. Returns a rematch that is new to this browser. @param {string} id */
export async function refreshMatch(id) {
  const { token, rematch } = keptMatch(id);
  const state = await request(`/tables/${id}`, { token });
  keepMatch(id, { glance: glanceAt(state), rematch: state.rematch });
  // A rematch is listed once, so that removing it from the list lasts.
  if (!state.rematch || rematch) return null;
  keepMatch(state.rematch, { token, visited: Date.now() });
  return state.rematch;
}
