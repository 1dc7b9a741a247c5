// What a review says of the match as a whole.

import { plainName, seatName, sideName } from "../board/names.js";
import { h } from "../core/dom.js";
import { digits, signed, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { figures, panel } from "../ui/layout.js";
import { amount, lossFigure } from "./words.js";

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay @param {(move: ReviewedMove) => void} retry */
export function turningPoints(replay, retry) {
  const { state, side, mistakes, turningPoints: moves } = replay;
  /** @param {ReviewedMove} move */
  function visit(move) {
    replay.change({ at: replay.stepOf(move), open: replay.open || move.seat !== side });
    scrollTo(0, 0);
  }
  const row = (/** @type {ReviewedMove} */ move, /** @type {number} */ index) =>
    h(
      "li",
      {},
      h(
        "button.turning-point",
        { type: "button", onclick: () => visit(move) },
        h("span.mark", {}, digits(index + 1)),
        h("span", {}, h("bdi", {}, plainName(state, move.seat)), h("small", {}, t("review.where", move))),
        h("span", {}, amount(state.game, move.loss)),
      ),
    );
  const own = mistakes.filter(({ seat }) => seat === side);
  return panel(
    t("review.turning_points"),
    moves.length ? h("ol", {}, moves.map(row)) : h("p", {}, t("review.no_mistakes")),
    own.length > 0 &&
      button(t("review.retry_all", { n: own.length }), () => retry(own[0]), {
        class: "primary",
        icon: "undo",
      }),
  );
}

/** @param {Replay} replay */
export function losses({ state, rounds }) {
  const bySeat = (
    /** @type {(moves: ReviewedMove[]) => string} */ figure,
    /** @type {ReviewedRound[]} */ some,
  ) =>
    state.seats.map((_, seat) =>
      figure(some.flatMap(({ moves }) => moves.filter((move) => move.seat === seat && !move.covered))),
    );
  const lost = (/** @type {ReviewedMove[]} */ moves) =>
    lossFigure(
      state.game,
      moves.reduce((sum, { loss }) => sum + loss, 0),
    );
  /** @type {[string, string[]][]} */
  const rows = rounds.map((reviewed) => [digits(reviewed.round.number), bySeat(lost, [reviewed])]);
  rows.push(
    [t("review.mistakes"), bySeat((moves) => digits(moves.filter(({ mistake }) => mistake).length), rounds)],
    [t("result.total"), bySeat(lost, rounds)],
  );
  const names = state.seats.map((_, seat) => seatName(state, seat));
  return panel(
    t(`${state.game}.given_away`),
    figures(t("result.round"), names, rows, 2),
    h("p.hint", {}, t("review.how")),
    rounds.some(({ moves }) => moves.some(({ covered }) => covered)) && h("p.hint", {}, t("review.covered")),
  );
}

/** @param {Replay} replay */
export function luck({ state, rounds, side: seat }) {
  if (rounds[0].deal_values.length === 0) return null;
  const side = state.sides[seat];
  /** @type {[string, string[]][]} */
  const rows = rounds.map(({ round: { number, points }, deal_values: [value] }) => [
    digits(number),
    [signed(side ? 0 - value : value), points ? signed(points[side] - points[1 - side]) : "–"],
  ]);
  return panel(
    t("review.luck"),
    figures(t("result.round"), [t("review.luck.cards"), t("review.luck.result")], rows, 0),
    h("p.hint", {}, t("review.luck.how", { name: sideName(state, side) })),
  );
}
