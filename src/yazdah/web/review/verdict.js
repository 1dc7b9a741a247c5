// What is said of one move.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { proofs, proofsOfGood } from "./proof.js";
import { amount, lossFigure, percent, reasonText, reviewOf } from "./words.js";

const MOVES_LISTED = 12;

/** @param {State} state @param {ReviewedMove} move @param {[key: string, move: string][]} shown */
function pictures({ game, options }, { values }, shown) {
  const { picture, legend } = reviewOf(game);
  const columns = shown.map(([key, move]) => ({
    key,
    value: values.find((value) => value.move === move) ?? { move, chances: undefined },
  }));
  return [
    h(
      "div.pairs.comparison",
      {},
      columns.map(({ key, value }) =>
        h("figure.compared", { "data-key": key }, h("figcaption", {}, t(key)), picture(value, options)),
      ),
    ),
    legend && columns[0].value.chances && h("small.hint", {}, legend()),
  ];
}

/** Gives nothing of the best move away. @param {State} state @param {ReviewedMove} move */
export const playedAlone = (state, move) => pictures(state, move, [["review.played", move.move]]);

/** @param {ReviewedMove} move */
export const judgedBy = ({ for_match }) => for_match && h("p.hint.for-match", {}, t("review.for_match"));

/**
 * The move beside the best one, and why it is worse or deserves praise.
 * @param {State} state @param {ReviewedMove} judged @param {"now"} [tense] For a move that nobody has made.
 */
export function comparison(state, judged, tense) {
  const { seat, move, best, advised = best, reason, praise, covered } = judged;
  const said = reason ?? praise;
  return [
    advised === move || covered
      ? pictures(state, judged, [[tense ? "review.better" : "review.played", move]])
      : pictures(state, judged, [
          ["review.played", move],
          ["review.better", advised],
        ]),
    said && h("p.reason", {}, reasonText(state, seat, said, tense)),
    reason && proofs(state, reason, (first) => (first === move ? "review.line.played" : "review.line.best")),
    praise && proofsOfGood(state, praise, move),
    // A mistake's reason says so itself.
    !reason && judgedBy(judged),
  ];
}

/** @param {State} state @param {ReviewedMove} move */
export function alternatives({ game, options }, { values, error, for_match, win_error = 0 }) {
  const ranked = for_match ? [...values].sort((a, b) => (a.win_loss ?? 0) - (b.win_loss ?? 0)) : values;
  const row = (/** @type {MoveValue} */ { move, loss, win_loss = 0 }) =>
    h(
      "li",
      {},
      reviewOf(game).picture({ move }, options),
      h("b", {}, for_match ? percent(win_loss) : lossFigure(game, loss)),
    );
  const doubt = for_match ? win_error > 0 && percent(2 * win_error) : error > 0 && amount(game, 2 * error);
  return (
    values.length > 1 &&
    h(
      "details",
      {},
      h("summary", {}, t("review.alternatives")),
      h("ul.alternatives", {}, ranked.slice(0, MOVES_LISTED).map(row)),
      doubt && h("p.hint", {}, t("review.error", { amount: doubt })),
    )
  );
}
