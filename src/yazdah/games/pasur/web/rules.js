// Pasur's rules with pictures, as they stand under a table's options.

import { cardRow } from "../../../web/art/cards.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/text.js";
import { picture, rule } from "../../../web/ui/layout.js";
import { parseMove } from "./moves.js";

/** @param {string} key @param {string} move */
function capture(key, move) {
  const { card, taken } = parseMove(move);
  return picture(t(key), cardRow([card]), h("span.takes"), cardRow(taken));
}

/** @param {string} key @param {number} n @param {string} cards */
const prize = (key, n, cards) => n > 0 && picture(t(key, { n }), cardRow(cards.split(" ")));

/** When a sur does not score. @param {Options} options */
export const surLimits = (options) => [
  options.last_deal_sur !== "score" && t(`pasur.rules.last_deal_sur.${options.last_deal_sur}`),
  Boolean(options.surs_cancel) && t("pasur.rules.surs_cancel"),
  Boolean(options.sur_limit) && t("pasur.rules.sur_limit", { n: options.sur_limit }),
];

/** @param {Options} options */
export function rules(options) {
  const [target, surPoints] = [options.target, options.sur_points].map(Number);
  return [
    rule(t("pasur.rules.aim"), [
      t("pasur.rules.aim.text", { n: target }),
      Boolean(options.teams) && t("pasur.rules.teams"),
    ]),
    rule(t("pasur.rules.deal"), [t("pasur.rules.deal.text"), t(`pasur.rules.opening.${options.opening}`)]),
    rule(
      t("pasur.rules.turn"),
      [t("pasur.rules.turn.text")],
      capture("pasur.rules.eleven", "7Hx4C"),
      capture("pasur.rules.several", "5CxAS+2D+3H"),
      capture("pasur.rules.courts", "QHxQS"),
      capture("pasur.rules.jack", "JDx9C+6H+JS"),
    ),
    rule(
      t("pasur.rules.sur"),
      [t("pasur.rules.sur.text", { n: surPoints }), ...surLimits(options)],
      capture("pasur.rules.sur.picture", "7Sx3D+AC"),
    ),
    rule(
      t("pasur.rules.count"),
      [t("pasur.rules.count.text"), t(`pasur.rules.clubs_tie.${options.clubs_tie}`)],
      prize("pasur.rules.clubs", 7, "4C 7C 9C KC"),
      prize("pasur.rules.ten_of_diamonds", Number(options.ten_of_diamonds), "TD"),
      prize("pasur.rules.two_of_clubs", 2, "2C"),
      prize("pasur.rules.aces_and_jacks", 1, "AH JS"),
    ),
    rule(t("pasur.rules.winning"), [
      t("pasur.rules.winning.text", { n: target }),
      Boolean(options.early_finish) && t("pasur.rules.early_finish"),
    ]),
  ];
}
