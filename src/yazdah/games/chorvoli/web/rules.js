// Chor Voli's rules with pictures, as they stand under a table's options.

import { cardRow } from "../../../web/art/cards.js";
import { t } from "../../../web/core/text.js";
import { picture, rule } from "../../../web/ui/layout.js";
import { judge } from "./groups.js";
import { fourCards } from "./sheets.js";

/** @param {string} example */
function kindPicture(example) {
  const kind = judge(example.split(" "));
  return picture(
    `${t(`chorvoli.kind.${kind}`)}: ${t(`chorvoli.rules.${kind}`)}`,
    cardRow(example.split(" ")),
  );
}

/** @param {string} example */
const faultPicture = (example) =>
  picture(t(`chorvoli.fault.${judge(example.split(" "))}`), cardRow(example.split(" ")));

/** @param {Options} options */
export function rules(options) {
  /** @param {string} option */
  const variant = (option) => t(`chorvoli.rules.${option}.${options[option]}`);
  return [
    rule(t("chorvoli.rules.aim"), [t("chorvoli.rules.aim.text", { n: Number(options.rounds) })]),
    rule(t("chorvoli.rules.laying"), [t("chorvoli.rules.laying.text"), variant("fewer_groups")]),
    rule(
      t("chorvoli.rules.kinds"),
      [variant("threes_high"), t("chorvoli.rules.straights"), variant("kickers")],
      [options.threes_high ? "3S 3H 3C" : "AS AH AC", "9H 8H 7H", "KS QD JC", "QD 8D 3D", "KC 9H 4S"].map(
        kindPicture,
      ),
    ),
    rule(t("chorvoli.no_group"), [], ["8S 8D 3C", "KH 9H 4C"].map(faultPicture)),
    rule(t("chorvoli.rules.showdowns"), [
      t("chorvoli.rules.showdowns.text"),
      variant("ties"),
      variant("winner_deals"),
    ]),
    rule(t("chorvoli.four_title"), [], picture(t("chorvoli.rules.four"), cardRow(fourCards("Q")))),
  ];
}
