// The panel under the replay's cards: the verdict on a move, or how a round ended.

import { plainName, sideNames } from "../board/names.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { digits, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/layout.js";
import { adviceLink } from "./advice-link.js";
import { focusVerdict } from "./moments.js";
import { rulesUsed } from "./opening.js";
import { onlyPoints } from "./replay.js";
import { alternatives, comparison, judgedBy, playedAlone } from "./verdict.js";
import { gradeChip, reviewOf } from "./words.js";

/** @import { Replay } from "./replay.js" */

/** @param {State} state @param {Round} round */
function roundEnd(state, round) {
  const { points, scores } = round;
  if (points && onlyPoints(round)) {
    /** @type {[string, string[]][]} */
    const rows = [
      [digits(round.number), points.map(digits)],
      [t("result.total"), points.map((won, side) => digits(scores[side] + won))],
    ];
    return [h("p", {}, t("review.only_points")), figures(t("result.round"), sideNames(state), rows, 1)];
  }
  const cutShort = t(state.winners.length > 0 ? "review.resigned" : "review.unfinished");
  return modules[state.game].beats(state).at(-1)?.summary?.() ?? h("p", {}, cutShort);
}

/** @param {Replay} replay @param {ReviewedMove} move @param {(move: ReviewedMove) => void} retry */
function verdict(replay, move, retry) {
  const { frame } = replay;
  const { state } = frame;
  /** The button that was pressed then goes. @param {() => void} change */
  const showing = (change) => () => (change(), focusVerdict());
  if (move.judged === false) return [h("p", {}, t("review.not_judged")), playedAlone(state, move)];
  if (!reviewOf(state.game).reveals(frame, move.seat)) {
    const look = () => replay.change(replay.open ? { side: move.seat } : { open: true });
    return button(t("review.show_cards"), showing(look), { icon: "cards" });
  }
  const tryAgain = (/** @type {boolean} */ urged) =>
    button(t("review.retry"), () => retry(move), urged ? { class: "primary" } : { icon: "undo" });
  if (replay.keepsBest(move)) {
    const decline = () => (replay.giveBest(move), replay.change({}));
    return [
      playedAlone(state, move),
      h("div.pairs.offer", {}, tryAgain(true), button(t("review.show_best"), showing(decline))),
      judgedBy(move),
    ];
  }
  const advice = adviceLink(frame);
  return [
    comparison(state, move),
    move.mistake && tryAgain(false),
    !move.covered && alternatives(state, move),
    advice && button(t("advice.open"), advice, { class: "quiet", icon: "idea" }),
  ];
}

/** @param {Replay} replay @param {(move: ReviewedMove) => void} retry */
export function stepPanel(replay, retry) {
  const { state } = replay;
  const { move, reviewed } = replay.steps[replay.at];
  const content = move
    ? [
        h(
          "h2.mover",
          { tabindex: -1 },
          h("bdi", {}, plainName(state, move.seat)),
          move.judged !== false && gradeChip(state.game, move),
        ),
        verdict(replay, move, retry),
      ]
    : [roundEnd(state, reviewed.round), rulesUsed(state)];
  return h("section.panel.stack.judged", { "aria-live": "polite" }, content);
}
