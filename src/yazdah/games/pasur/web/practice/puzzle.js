// All that has gone by in a round, since a puzzle's solver was not there to see it.

import { miniCards } from "../../../../web/art/cards.js";
import { sideName } from "../../../../web/board/names.js";
import { h } from "../../../../web/core/dom.js";
import { t } from "../../../../web/core/text.js";
import { beats, inOrder } from "../beats.js";
import { parseMove } from "../moves.js";
import { history } from "../sheets.js";

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDSH"].map((suit) => rank + suit));

/** @param {string} title @param {string[]} cards */
const heap = (title, cards) =>
  h("figure.heap", {}, h("figcaption", {}, title), cards.length > 0 ? miniCards(inOrder(cards)) : t("pasur.gone.none"));

/** @type {PuzzlePart<PasurState>} */
export default {
  goneBy(state) {
    const round = /** @type {PasurRound} */ (state.round);
    const captures = round.plays
      .map(({ seat, move }) => ({ side: state.sides[seat], ...parseMove(move) }))
      .filter(({ taken }) => taken.length > 0);
    const piles = round.piles.map((_, side) =>
      captures.flatMap(({ card, taken, ...by }) => (by.side === side ? [card, ...taken] : [])),
    );
    const seen = [...piles.flat(), ...round.pool, ...state.hand];
    const last = captures.at(-1);
    return [
      heap(
        t("pasur.gone.unseen"),
        DECK.filter((card) => !seen.includes(card)),
      ),
      piles.map((pile, side) => heap(t("pasur.gone.pile", { name: sideName(state, side) }), pile)),
      last && h("p", {}, t("pasur.gone.last", { name: sideName(state, last.side) })),
      h("details", {}, h("summary", {}, t("pasur.gone.moves")), history(state, /** @type {PasurBeat} */ (beats(state).at(-1)))),
    ];
  },
};
