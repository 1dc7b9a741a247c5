// What is said of one move.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { amount, lossFigure, reasonText, reviewOf } from "./words.js";

const MOVES_LISTED = 12;

/** The move beside the best one, and why it is worse. @param {State} state @param {ReviewedMove} move */
export function comparison(state, { seat, move, best, values, reason, covered }) {
  const { game, options } = state;
  const legend = reviewOf(game).legend?.();
  /** @param {string} key @param {string} shown */
  const column = (key, shown) =>
    h(
      "figure.compared",
      { "data-key": key },
      h("figcaption", {}, t(key)),
      reviewOf(game).picture(values.find((value) => value.move === shown) ?? { move: shown }, options),
    );
  return [
    reason && h("p.reason", {}, reasonText(state, seat, reason)),
    h(
      "div.pairs.comparison",
      {},
      column("review.played", move),
      best !== move && !covered && column("review.better", best),
    ),
    legend && h("small.hint", {}, legend),
  ];
}

/** @param {State} state @param {ReviewedMove} move */
export function alternatives({ game, options }, { values, error }) {
  const row = (/** @type {MoveValue} */ { move, loss }) =>
    h("li", {}, reviewOf(game).picture({ move }, options), h("b", {}, lossFigure(game, loss)));
  return (
    values.length > 1 &&
    h(
      "details",
      {},
      h("summary", {}, t("review.alternatives")),
      h("ul.alternatives", {}, values.slice(0, MOVES_LISTED).map(row)),
      error > 0 && h("p.hint", {}, t("review.error", { amount: amount(game, 2 * error) })),
    )
  );
}
