// How a reviewed match came out, and by which rules.

import { sideName, sideNames } from "../board/names.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { rulesName } from "../core/setups.js";
import { digits, listOf, t } from "../core/text.js";
import { figures, panel } from "../ui/layout.js";

/** A record need not name its rules, so its reader may not know which were used. @param {State} state */
export function rulesUsed(state) {
  const game = gameInfo(state.game);
  return game && h("p.hint.rules-used", {}, t("review.rules", { rules: rulesName(game, state) }));
}

/** @param {State} state */
export function result(state) {
  const names = listOf(state.winners.map((side) => sideName(state, side)));
  return panel(
    t("review.result"),
    h("p", {}, state.winners.length > 0 ? t("review.won_by", { names }) : t("review.undecided")),
    figures(t("review.players"), sideNames(state), [[t("seat.score"), state.scores.map(digits)]], 1),
    rulesUsed(state),
  );
}
