// What is said once a puzzle is answered.

import { h } from "../core/dom.js";
import { signed, t } from "../core/text.js";
import { comparison } from "../review/verdict.js";
import { costText } from "../review/words.js";
import { button, copyable } from "../ui/controls.js";
import { ratingText } from "./frame.js";
import { puzzleLink } from "./links.js";

/** @param {Puzzle} puzzle @param {GradedPuzzle} graded @param {boolean} inStreak */
function standing({ own }, { outcome, solver, change, ended_streak, comes_back }, inStreak) {
  if (own) return comes_back ? t("puzzle.comes_back", { n: comes_back }) : t("puzzle.learnt");
  if (!solver) return t("puzzle.not_kept");
  if (change === undefined) return t("puzzle.seen");
  const rated = t("puzzle.changed", { rating: ratingText(solver), change: signed(change) });
  if (!inStreak) return rated;
  const streak = { n: ended_streak ?? solver.streak, best: solver.best_streak };
  return `${t(outcome === "right" ? "puzzle.streak.on" : "puzzle.streak.over", streak)} ${rated}`;
}

/** @param {Puzzle} puzzle @param {GradedPuzzle} graded @param {boolean} inStreak @param {() => unknown} next */
export function answerParts(puzzle, graded, inStreak, next) {
  const { outcome, themes: [theme] = [] } = graded;
  const verdict = /** @type {ReviewedMove} */ (graded.verdict);
  const { state } = puzzle;
  const address = new URL(puzzleLink(state.game, { id: puzzle.id }), location.href).href;
  const key = outcome === "right" && puzzle.exact ? "puzzle.right.exact" : `puzzle.${outcome}`;
  const onward = inStreak && outcome !== "right" ? "puzzle.streak.again" : "puzzle.next";
  return h(
    "div.answer.stack",
    {},
    h(
      `p.retried.grade-${{ right: "best", wrong: "mistake" }[/** @type {string} */ (outcome)] ?? "praised"}`,
      { "data-outcome": outcome },
      t(key, { amount: costText(state.game, verdict) }),
    ),
    h("p.standing", {}, standing(puzzle, graded, inStreak)),
    comparison(state, verdict, outcome === "shown" ? "now" : undefined),
    h("p.theme", {}, h("b", {}, t(`${state.game}.theme.${theme}`)), t(`${state.game}.theme.${theme}.why`)),
    !puzzle.own &&
      h(
        "details",
        {},
        h("summary", {}, t("puzzle.share", { rating: puzzle.rating })),
        copyable(t("invite.copy"), address),
      ),
    h("div.onward", {}, button(t(onward), next, { class: "primary", "data-first": true })),
  );
}
