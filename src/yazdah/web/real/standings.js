// How a real match stands: its scores, who deals or has won, and its rules.

import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { digits, listOf, t } from "../core/text.js";
import { figures } from "../ui/layout.js";
import { ruleFacts } from "../ui/options.js";
import { dealerBefore, playerName, sideLabels, sidesOf } from "./sides.js";

/** @param {RealMatch} match @param {number[]} winners */
function verdict(match, winners) {
  const labels = sideLabels(match);
  const names = listOf(winners.map((side) => labels[side]));
  const n = sidesOf(match).filter((side) => side === winners[0]).length;
  return winners.length > 1 ? t("result.shared", { names }) : t("result.won", { names, n });
}

/** Who has won, or else who deals. @param {RealMatch} match @param {{leader: number}} round @param {number[]} winners */
export const headline = (match, { leader }, winners) =>
  winners.length
    ? verdict(match, winners)
    : t("pad.deals", {
        dealer: playerName(match, dealerBefore(match, leader)),
        leader: playerName(match, leader),
      });

/** @param {RealMatch} match @param {number[]} numbers By side. */
export const bySide = (match, numbers) =>
  sideLabels(match)
    .map((name, side) => t("pad.side", { name, n: numbers[side] }))
    .join(t("common.comma"));

/** @param {RealMatch} match @param {number[]} scores @param {number[]} winners */
export const standings = (match, scores, winners) =>
  h(
    "dl.pad-scores",
    { class: scores.length === 4 && "two-by-two" },
    sideLabels(match).map((name, side) =>
      h("div", { class: winners.includes(side) && "won" }, h("dt", {}, name), h("dd", {}, digits(scores[side]))),
    ),
  );

/** @param {PadMatch} match @param {number[]} scores */
export function roundsTable(match, scores) {
  /** @type {[string, string[]][]} */
  const rows = match.rounds.map(({ points }, index) => [digits(index + 1), points.map(digits)]);
  if (match.start.some(Boolean)) rows.unshift([t("pad.start"), match.start.map(digits)]);
  return figures(t("result.round"), sideLabels(match), [...rows, [t("result.total"), scores.map(digits)]], 1);
}

/** @param {RealMatch} match */
export function rulesInForce(match) {
  const game = gameInfo(match.game);
  return game && h("details", {}, h("summary", {}, t("setup.rules")), ruleFacts(game, match, match.players.length));
}
