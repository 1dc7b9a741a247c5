// The groups that a player has begun at each table, kept so that a refresh loses nothing.

import { keysFrom, load, save } from "../../../web/core/storage.js";
import { sorted } from "./groups.js";

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** @type {{dealt: string, groups: string[][], saved?: number}} */
const NONE = { dealt: "", groups: [] };

/** Tells one hand at one table from all others. @param {ChorVoliState} state */
export const dealtAt = (state) => `${state.table} ${sorted(state.hand, "rank").join("")}`;

/** @param {ChorVoliState} state */
export function keptDraft(state) {
  const { dealt, groups } = load(`chorvoli.draft.${state.table}`, NONE);
  return dealt === dealtAt(state) ? groups : null;
}

/** Nothing is kept of a lesson or a retried move, which have no table. @param {ChorVoliState} state @param {string[][]} groups */
export function keepDraft(state, groups) {
  if (state.table) save(`chorvoli.draft.${state.table}`, { dealt: dealtAt(state), groups, saved: Date.now() });
}

/** Forgets the table's draft once its hand has been laid. @param {ChorVoliState} state */
export function dropSpentDraft(state) {
  const arranging = state.to_act.some((seat) => seat === state.seat);
  if (state.seat !== null && !(arranging && keptDraft(state))) save(`chorvoli.draft.${state.table}`, null);
}

/** Forgets abandoned drafts, and files under its table the one draft that an older release kept for all. */
export function tidyDrafts() {
  const single = load("chorvoli.draft", NONE);
  const [table] = single.dealt.split(" ");
  if (table) save(`chorvoli.draft.${table}`, { ...single, saved: Date.now() });
  save("chorvoli.draft", null);
  for (const key of keysFrom("chorvoli.draft."))
    if (Date.now() - (load(key, NONE).saved ?? 0) > KEPT_MS) save(key, null);
}
