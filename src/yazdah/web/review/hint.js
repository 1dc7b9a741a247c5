// A hint at a table of bots.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { proofsOfGood } from "./proof.js";
import { reasonText, reviewOf } from "./words.js";

/** @param {State} state @param {Hint} hint @param {(move: string) => void} play */
export function showHint(state, { move, reason }, play) {
  const { game, options, seat } = state;
  openDialog("review.hint", (close) => [
    h("div.compared", {}, reviewOf(game).picture({ move }, options)),
    h("p.reason", {}, reason && seat !== null && reasonText(state, seat, reason)),
    reason && proofsOfGood(state, reason, move),
    button(t("review.hint.play"), () => [close(), play(move)], { class: "primary" }),
  ]);
}
