// The short lines of play that bear a reason out.

import { plainName } from "../board/names.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { reviewOf } from "./words.js";

/**
 * @param {State} state @param {Reason} reason
 * @param {(first: string) => string} titleOf The key of the title for a line that begins with this move.
 */
export function proofs(state, { lines = [] }, titleOf) {
  const { picture } = reviewOf(state.game);
  return lines.map(({ moves, seats, exact }) =>
    h(
      "figure.proof",
      {},
      h("figcaption", {}, h("b", {}, t(titleOf(moves[0]))), " ", t(`review.line.${exact ? "exact" : "likely"}`)),
      h(
        "ol",
        { dir: "ltr" },
        moves.map((move, index) =>
          h("li", {}, h("bdi", {}, plainName(state, seats[index])), picture({ move }, state.options)),
        ),
      ),
    ),
  );
}

/** For a hint or praise, whose other line begins with a worse move. @param {State} state @param {Reason} reason @param {string} move */
export const proofsOfGood = (state, reason, move) =>
  proofs(state, reason, (first) => (first === move ? "review.line.this" : "review.line.other"));
