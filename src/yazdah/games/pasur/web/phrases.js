// The parts of a reason that are phrases of their own: a move, and what is at stake.

import { cardName, cardNames } from "../../../web/art/cards.js";
import { t } from "../../../web/core/text.js";
import { parseMove } from "./moves.js";

/** @param {string} move */
function spoken(move) {
  const { card, taken } = parseMove(move);
  const kind = taken.length === 0 ? "lay" : card[0] === "J" && taken.length > 1 ? "sweep" : "take";
  return t(`pasur.move.${kind}`, { card: cardName(card), taken: cardNames(taken) });
}

/** A prize with a chance is a `what`, and a sure one a `goal`. @param {Record<string, any>} values */
export function wordsFor({ better, rival, prize, could, deals, cards = [] }) {
  const kind = could === undefined ? "goal" : "what";
  const when = deals && t(`pasur.within.${deals}`);
  return {
    better: better && spoken(better),
    rival: rival && spoken(rival),
    [kind]: prize && t(`pasur.${kind}.${prize}`, { cards: cardNames(cards), when }),
  };
}
