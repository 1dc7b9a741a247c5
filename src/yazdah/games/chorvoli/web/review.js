// A Chor Voli hand in a review, and its groups with their chances.

import { card, cardBack, cardNames, miniCards } from "../../../web/art/cards.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/text.js";
import { judge, parseMove, sorted } from "./groups.js";

/** A whole hand gives its discard away, so another's stays hidden until the match is over. @type {GameReview<ChorVoliState>["reveals"]} */
const reveals = ({ state, open, side }, seat) => seat === side || (open && state.winners.length > 0);

/** @param {Frame<ChorVoliState>} frame */
function position(frame) {
  const { move, hands, state } = frame;
  if (!move) return null;
  const laid = parseMove(move.move).flat();
  const seen = reveals(frame, move.seat);
  const shown = (/** @type {string} */ code) =>
    seen || (laid.includes(code) && Boolean(frame.open || state.round?.points));
  const hand = sorted(hands[move.seat], "rank");
  return h(
    "div.carpet.spread",
    { dir: "ltr" },
    hand.filter(shown).map((code) => card(code, { class: !laid.includes(code) && "dim" })),
    hand.filter((code) => !shown(code)).map(cardBack),
  );
}

/** In the order of showing, which is the move's own unless three 3s are high. @param {string} move @param {Options} options */
function asShown(move, options) {
  const threes = (/** @type {string[]} */ group) =>
    Number(options.threes_high && group.every(([rank]) => rank === "3"));
  return parseMove(move).sort((a, b) => threes(b) - threes(a));
}

/** @type {GameReview<ChorVoliState>["picture"]} */
function picture({ move, chances }, options) {
  const row = (/** @type {string[]} */ group, /** @type {number} */ place) =>
    h(
      "div.laid",
      { role: "group", "aria-label": t(`chorvoli.kind.${judge(group)}`) },
      miniCards(group),
      chances && h("b", { dir: document.dir }, t("chorvoli.chance", { n: Math.round(100 * chances[place]) })),
    );
  return h("div.arrangement", {}, asShown(move, options).map(row));
}

/** @type {GameReview<ChorVoliState>} */
export const review = {
  places: 2,
  margin: (scores, side) => scores[side],
  reveals,
  position,
  picture,
  legend: () => t("chorvoli.chances"),
  wordsFor: ({ kind, coin, kept, instead }) => ({
    instead: instead && cardNames(/** @type {string[]} */ (instead)),
    kind: kind && t(`chorvoli.kind.${kind}`).toLowerCase(),
    coin: coin && t(`chorvoli.nth.${coin}`),
    kept: kept && t(`chorvoli.nth.${kept}`),
  }),
};
