// Saying beforehand whether a match is rated, and what would change that.

import { h } from "../core/dom.js";
import { hasText, t } from "../core/text.js";
import { confirmStep } from "../ui/dialog.js";

/** Nothing for a reason that the player had no part in. @param {Pick<State, "unrated">} state */
export function ratedNote({ unrated }) {
  const key = unrated ? `ratings.unrated.${unrated}` : "ratings.rated";
  return hasText(key) && h("p.hint.rated-note", {}, t(key));
}

/** For the question before a hint or a fresh link. @param {State} state */
export const unratingWords = ({ unrated, rounds }) =>
  unrated ? [] : [t("ratings.unrates"), ...(rounds.length > 0 ? [t("ratings.unrates.late")] : [])];

/** For the question before giving up. @param {State} state */
export const losingWords = ({ unrated }) => (unrated ? [] : [t("ratings.is_loss")]);

/** @param {Table} table @param {State} state */
export const askForHint = (table, state) =>
  state.unrated ? table.hint() : confirmStep("ratings.hint", unratingWords(state).join(" "), () => table.hint());
