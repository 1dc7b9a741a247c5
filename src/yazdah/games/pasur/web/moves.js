import { cardName, cardNames, miniCard } from "../../../web/art/cards.js";
import { about } from "../../../web/board/names.js";
import { h } from "../../../web/core/dom.js";
import { digits } from "../../../web/core/text.js";

/** @param {string} move */
export function parseMove(move) {
  const [card, rest] = move.split("x");
  return { card, taken: rest ? rest.split("+") : [] };
}

/** @param {State} state @param {PasurPlay} play */
export function describe(state, { seat, move }) {
  const { card, taken } = parseMove(move);
  return about(taken.length ? "pasur.took" : "pasur.laid", state, seat, {
    card: cardName(card),
    taken: cardNames(taken),
  });
}

/** A move in small cards. @param {string} move @param {number} [room] How many taken cards fit. */
export function movePicture(move, room = Infinity) {
  const { card, taken } = parseMove(move);
  const shown = taken.length > room ? taken.slice(0, room - 1) : taken;
  const rest = taken.length - shown.length;
  return h(
    "span.card-row",
    {},
    miniCard(card),
    taken.length > 0 && h("span.takes"),
    shown.map(miniCard),
    rest > 0 && h("small", {}, `+${digits(rest)}`),
  );
}
