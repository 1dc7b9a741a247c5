// What a reader sees first: who won, by which rules, and their own worst and best moves.

import { seatName, sideName, sideNames } from "../board/names.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { rulesName } from "../core/setups.js";
import { digits, listOf, locale, t } from "../core/text.js";
import { dropdown } from "../ui/controls.js";
import { optionsFor, plainLabel, wordsFor } from "../ui/options.js";
import { fixButton, moment } from "./moments.js";

/** @import { Replay } from "./replay.js" */

const WORST_LISTED = 3;

/** A record need not name its rules, so its reader may not know which were used. @param {State} state */
export function rulesUsed(state) {
  const game = gameInfo(state.game);
  return game && h("p.hint.rules-used", {}, t("review.rules", { rules: rulesName(game, state) }));
}

/** @param {State} state */
function changedRules({ game: name, rules, options, seats }) {
  const game = gameInfo(name);
  if (!game) return null;
  const changes = optionsFor(game, seats.length)
    .filter((option) => options[option.name] !== game.presets[rules][option.name])
    .map((option) => h("li", {}, `${plainLabel(game, option)}: ${wordsFor(game, option, options[option.name])}`));
  return changes.length > 0 && h("ul.hint.changed-rules", {}, changes);
}

/** @param {State} state */
function outcome(state) {
  const { winners, seat, sides } = state;
  if (winners.length === 0) return t("review.undecided");
  if (seat !== null && winners.length === 1 && winners[0] === sides[seat]) return t("result.you_won");
  return t("review.won_by", { names: listOf(winners.map((side) => sideName(state, side))) });
}

/** @param {string} day As 2026-12-28. */
const dayText = (day) => new Date(day).toLocaleDateString(locale(), { dateStyle: "long", timeZone: "UTC" });

/** @param {Replay} replay */
export function readerChoice(replay) {
  const { state, own } = replay;
  /** @type {[string, string][]} */
  const seats = state.seats.map((_, seat) => [String(seat), seatName({ ...state, seat: null }, seat)]);
  const choose = (/** @type {string} */ seat) => replay.readAs(seat ? Number(seat) : null);
  return h(
    "label.option.reader",
    {},
    t("review.reader"),
    dropdown({ name: "reader" }, [["", t("review.reader.nobody")], ...seats], String(own ?? ""), choose),
  );
}

/** @param {Replay} replay @param {number} seat @param {(move: ReviewedMove) => void} retry */
function ownMoves(replay, seat, retry) {
  const made = replay.moves.filter((move) => move.seat === seat && move.judged !== false && !move.covered);
  const worst = replay.costliest(seat).slice(0, WORST_LISTED);
  const found = made.filter(({ praise }) => praise);
  const nothing = made.length > 0 ? "review.own.no_mistakes" : "review.own.none_judged";
  return [
    worst.length > 0
      ? [h("h3", {}, t("review.own.worst")), h("ol.worst", {}, worst.map((move) => moment(replay, move)))]
      : replay.complete && h("p", {}, t(nothing)),
    fixButton(replay, seat, retry),
    found.length > 0 && [
      h("h3", {}, t("review.own.found", { n: found.length })),
      h("ol.found", {}, found.slice(0, WORST_LISTED).map((move) => moment(replay, move))),
    ],
  ];
}

/** @param {Replay} replay @param {(move: ReviewedMove) => void} retry */
export function opening(replay, retry) {
  const { state, own, summary } = replay;
  const score = (/** @type {string} */ name, /** @type {number} */ side) =>
    h("li", {}, h("bdi", {}, name), h("b", {}, digits(state.scores[side])));
  return h(
    "section.panel.stack.opening",
    {},
    h(
      "div.outcome",
      {},
      h("h2", {}, outcome(state)),
      h("ul.final-scores", {}, sideNames(state).map(score)),
      summary?.date && h("p.hint.played-on", {}, dayText(summary.date)),
      rulesUsed(state),
      changedRules(state),
    ),
    h(
      "div.own-moves",
      {},
      replay.asksReader && readerChoice(replay),
      own === null ? h("p.hint", {}, t("review.reader.why")) : ownMoves(replay, own, retry),
    ),
  );
}
