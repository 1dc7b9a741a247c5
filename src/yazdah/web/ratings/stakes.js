// Saying whether a match is rated, what would change that, and what came of it.

import { h } from "../core/dom.js";
import { loadModule } from "../core/loading.js";
import { redraw } from "../core/navigation.js";
import { player } from "../core/player.js";
import { release } from "../core/release.js";
import { hasText, t } from "../core/text.js";
import { confirmStep } from "../ui/dialog.js";

/** @type {typeof import("./outcome.js").default | undefined} */
let outcome;
/** @type {Promise<unknown> | undefined} */
let loading;

/** For the result. Its line is held from the start, so that no button moves under a finger. @param {Table} table @param {State} state */
export function ratingOutcome(table, state) {
  if (state.seat === null || !player()) return null;
  if (state.unrated && state.unrated !== "lapsed") return ratedNote(state);
  loading ??= loadModule("web/ratings/outcome.js", new AbortController().signal).then((loaded) => {
    outcome = /** @type {typeof outcome} */ (loaded);
    redraw();
  });
  return h("div.rating-outcome", {}, outcome?.(table, state) ?? h("p"));
}

/** Nothing for a reason that the player had no part in. @param {Pick<State, "unrated">} state */
export function ratedNote({ unrated }) {
  const key = unrated ? `ratings.unrated.${unrated}` : "ratings.rated";
  return release.server && hasText(key) && h("p.hint.rated-note", {}, t(key));
}

/** For the question before a hint or a fresh link. @param {State} state */
export const unratingWords = ({ unrated, rounds }) =>
  unrated ? [] : [t("ratings.unrates"), ...(rounds.length > 0 ? [t("ratings.unrates.late")] : [])];

/** For the question before giving up. @param {State} state */
export const losingWords = ({ unrated }) => (unrated ? [] : [t("ratings.is_loss")]);

/** @param {Table} table @param {State} state */
export const askForHint = (table, state) =>
  state.unrated ? table.hint() : confirmStep("ratings.hint", unratingWords(state).join(" "), () => table.hint());
