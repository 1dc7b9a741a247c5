// What this browser remembers of a table's chat.

import { keepMatch, keptMatch } from "../core/matches.js";

/**
 * @typedef {object} Notes
 * @property {number} read The number of the last line seen.
 * @property {string} draft
 * @property {boolean} quiet Everyone is muted.
 * @property {number[]} muted By each seat's `number`, which a swap or a rematch does not change.
 */

/** @param {string} table */
const kept = (table) => /** @type {{table: string, chat?: Notes}} */ (keptMatch(table)).chat;

/** Muting carries over to a rematch. @param {State} state @returns {Notes} */
export function notesOf({ table, follows }) {
  const before = follows ? kept(follows) : undefined;
  return kept(table) ?? { read: 0, draft: "", quiet: before?.quiet ?? false, muted: before?.muted ?? [] };
}

/** @param {State} state @param {Partial<Notes>} changes */
export function note(state, changes) {
  const noted = { table: state.table, chat: { ...notesOf(state), ...changes } };
  keepMatch(state.table, noted);
}

/** Returns a test of whether the player hears a seat. @param {State} state */
export function hearing(state) {
  const { quiet, muted } = notesOf(state);
  return (/** @type {number} */ seat) =>
    seat === state.seat || !(quiet || muted.includes(state.seats[seat].number));
}
