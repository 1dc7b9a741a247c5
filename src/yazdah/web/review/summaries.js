// What a review says of the match as a whole.

import { seatName, sideName } from "../board/names.js";
import { h } from "../core/dom.js";
import { digits, listOf, signed, t } from "../core/text.js";
import { figures, panel } from "../ui/layout.js";
import { fixButton, moment } from "./moments.js";
import { onlyPoints } from "./replay.js";
import { lossFigure, reviewOf } from "./words.js";

/** @import { Replay } from "./replay.js" */

const LEFT_OUT = "–";

/** A sentence about some rounds, if there are any. @param {string} key @param {ReviewedRound[]} rounds */
function noteOn(key, rounds) {
  const numbers = listOf(rounds.map(({ round }) => digits(round.number)));
  return rounds.length > 0 && h("p.hint", {}, t(key, { n: rounds.length, rounds: numbers }));
}

/** @param {Replay} replay @param {(move: ReviewedMove) => void} retry */
export function turningPoints(replay, retry) {
  const { side, own, turningPoints: moves } = replay;
  const rows = moves.map((move, index) => moment(replay, move, index + 1));
  return panel(
    t("review.turning_points"),
    moves.length ? h("ol", {}, rows) : h("p", {}, t("review.no_mistakes")),
    side !== own && fixButton(replay, side, retry),
  );
}

/** @param {Replay} replay */
export function losses({ state, rounds, moves }) {
  const withCards = rounds.filter(({ round }) => !onlyPoints(round));
  const bySeat = (
    /** @type {(moves: ReviewedMove[]) => string} */ figure,
    /** @type {ReviewedRound[]} */ some,
  ) =>
    state.seats.map((_, seat) => {
      const made = some.flatMap(({ moves }) => moves.filter((move) => move.seat === seat));
      const judged = made.filter(({ judged }) => judged !== false);
      return made.length > 0 && judged.length === 0 ? LEFT_OUT : figure(judged.filter(({ covered }) => !covered));
    });
  const lost = (/** @type {ReviewedMove[]} */ moves) =>
    lossFigure(
      state.game,
      moves.reduce((sum, { loss }) => sum + loss, 0),
    );
  /** @type {[string, string[]][]} */
  const rows = withCards.map((reviewed) => [digits(reviewed.round.number), bySeat(lost, [reviewed])]);
  rows.push(
    [t("review.mistakes"), bySeat((moves) => digits(moves.filter(({ mistake }) => mistake).length), rounds)],
    [t("result.total"), bySeat(lost, rounds)],
  );
  const names = state.seats.map((_, seat) => seatName(state, seat));
  return panel(
    t(`${state.game}.given_away`),
    figures(t("result.round"), names, rows, 2),
    h("p.hint", {}, t("review.how")),
    moves.some(({ covered }) => covered) && h("p.hint", {}, t("review.covered")),
    moves.some(({ judged }) => judged === false) && h("p.hint", {}, t("review.left_out.moves")),
    noteOn(
      "review.left_out.rounds",
      rounds.filter((reviewed) => !withCards.includes(reviewed)),
    ),
  );
}

/** @param {Replay} replay */
export function luck({ state, rounds, side: seat }) {
  if (!reviewOf(state.game).solvable?.(state)) return null;
  const side = state.sides[seat];
  const figure = (/** @type {number | null | undefined} */ margin) =>
    typeof margin === "number" ? signed(side ? 0 - margin : margin) : LEFT_OUT;
  const solved = rounds.filter(({ deal_values }) => deal_values.length > 0);
  /** @type {[string, string[]][]} */
  const rows = solved.map(({ round: { number, points }, deal_values, final_value }) => [
    digits(number),
    [figure(deal_values[0]), figure(final_value ?? (points && points[0] - points[1]))],
  ]);
  return panel(
    t("review.luck"),
    solved.length > 0 && [
      figures(t("result.round"), [t("review.luck.cards"), t("review.luck.result")], rows, 0),
      h("p.hint", {}, t("review.luck.how", { name: sideName(state, side) })),
    ],
    noteOn(
      "review.luck.stopped",
      solved.filter(({ stopped_early }) => stopped_early),
    ),
    noteOn(
      "review.luck.unknown",
      rounds.filter((reviewed) => !solved.includes(reviewed)),
    ),
  );
}
