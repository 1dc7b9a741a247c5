// The ways from a summary to a move.

import { plainName } from "../board/names.js";
import { h } from "../core/dom.js";
import { digits, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { costFigure, reviewOf } from "./words.js";

/** @import { Replay } from "./replay.js" */

export const showReplay = () => document.querySelector(".replay")?.scrollIntoView();

/**
 * A line that leads to a move. With `mark`, its number on the graph, it also names the player.
 * @param {Replay} replay @param {ReviewedMove} move @param {number} [mark]
 */
export function moment(replay, move, mark) {
  const { state } = replay;
  const deal = reviewOf(state.game).dealOf?.(state, move.number - 1);
  const where = deal ? t("review.where.deal", { ...move, deal }) : t("review.where", move);
  function visit() {
    replay.change({ at: replay.stepOf(move), open: replay.open || move.seat !== replay.side });
    focusVerdict();
    showReplay();
  }
  const words = mark ? [h("bdi", {}, plainName(state, move.seat)), h("small", {}, where)] : where;
  return h(
    "li",
    {},
    h(
      "button.moment",
      { type: "button", class: Boolean(mark) && "turning-point", onclick: visit },
      mark !== undefined && h("span.mark", {}, digits(mark)),
      h("span.place", {}, words),
      move.mistake && h("span.cost", {}, costFigure(state.game, move)),
    ),
  );
}

/** For a keyboard and a screen reader, which would otherwise be left behind. */
export const focusVerdict = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".mover"))?.focus({ preventScroll: true });

/** @param {Replay} replay @param {number} seat @param {(move: ReviewedMove) => void} retry */
export function fixButton(replay, seat, retry) {
  const mistakes = replay.mistakes.filter((move) => move.seat === seat);
  const label = t("review.retry_all", { n: mistakes.length });
  return mistakes.length > 0 && button(label, () => retry(mistakes[0]), { class: ["primary", "fix"], icon: "undo" });
}
