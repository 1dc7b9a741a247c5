// The matches in which this browser has a seat. Each has its own key, so tabs never overwrite each other's.

import { modules } from "./catalogue.js";
import { isKeptHere } from "./navigation.js";
import { keysFrom, load, save } from "./storage.js";

/**
 * @typedef {Pick<State, "game" | "status" | "seat" | "sides" | "scores" | "to_act" | "winners">} Standing
 * @typedef {Standing & Partial<Pick<State, "rules" | "options">> & {seats: Seat[], lastBeat?: number}} Glance
 * @typedef {object} KeptMatch
 * @property {string} table
 * @property {string} [token]
 * @property {string} [offeredTo] The player who was last offered the seat.
 * @property {boolean} [adopted] That player got it.
 * @property {Glance} [glance] How the match stood when last heard of.
 * @property {number} [visited]
 * @property {number} [hidden] When it was taken off the home page.
 * @property {number} [seen] The last beat shown.
 * @property {boolean} [quick] It is a quick match whose bots have not been pointed out yet.
 * @property {boolean} [willing] The player has asked to start.
 * @property {string | null} [rematch]
 * @property {string} [commitment]
 * @property {string} [nonce]
 * @property {string} [joined] For a match that was played here, its table in the player's history; empty if refused.
 */

/** @param {string} table @returns {KeptMatch} */
export const keptMatch = (table) => load(`match.${table}`, { table });

/** @param {string} table @param {Partial<KeptMatch>} changes */
export const keepMatch = (table, changes) => save(`match.${table}`, { ...keptMatch(table), ...changes });

/** @param {string} table */
export const forgetMatch = (table) => ["match", "here"].forEach((kind) => save(`${kind}.${table}`, null));

/** @param {boolean} [evenUnsaved] Those too of which this device has the only copy, which no code could bring back. */
export function forgetMatches(evenUnsaved = false) {
  for (const { table, joined } of keptMatches()) if (evenUnsaved || joined || !isKeptHere(table)) forgetMatch(table);
  for (const key of ["review.", "unsent.", "solver."].flatMap(keysFrom)) save(key, null);
}

/** Finished here, and not yet in the player's history. */
export const unsentMatches = () =>
  keptMatches().filter(
    ({ table, glance, joined }) => isKeptHere(table) && glance?.status === "finished" && joined === undefined,
  );

/** Remembers which seat of a review was this browser's. @param {string} review @param {number | null} seat */
export const keepOwnSeat = (review, seat) => save(`review.${review}`, { seat });

/** @param {string} review @returns {number | null} */
export const ownSeat = (review) => load(`review.${review}`, { seat: null }).seat;

/** @param {State} state @returns {Glance} */
export function glanceAt(state) {
  const { table, game, rules, options, status, seat, seats, sides, scores, to_act, winners } = state;
  const beats = state.round && modules[game]?.beats(state);
  const lastBeat = beats?.at(-1)?.id ?? keptMatch(table).glance?.lastBeat;
  return { game, rules, options, status, seat, seats, sides, scores, to_act, winners, lastBeat };
}

/** Unfinished matches first, then the latest first. */
export function keptMatches() {
  const matches = keysFrom("match.").map((key) => keptMatch(key.slice("match.".length)));
  const over = (/** @type {KeptMatch} */ match) => Number(match.glance?.status === "finished");
  return matches.sort((a, b) => over(a) - over(b) || (b.visited ?? 0) - (a.visited ?? 0));
}
