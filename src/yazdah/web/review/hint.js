// A hint at a table of bots.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { reasonText, reviewOf } from "./words.js";

/** @param {State} state @param {Hint} hint @param {(move: string) => void} play */
export function showHint({ game, options }, { move, reason }, play) {
  openDialog("review.hint", (close) => [
    h("div.compared", {}, reviewOf(game).picture({ move }, options)),
    h("p.reason", {}, reason && reasonText(game, reason)),
    button(t("review.hint.play"), () => [close(), play(move)], { class: "primary" }),
  ]);
}
