// A Pasur position in a review: every hand, and the pool with the move about to be made.

import { card, cardBack } from "../../../web/art/cards.js";
import { suitIcon } from "../../../web/art/icons.js";
import { hasTeams, plainName } from "../../../web/board/names.js";
import { h, range } from "../../../web/core/dom.js";
import { digits, t } from "../../../web/core/text.js";
import { beats, HAND_SIZE } from "./beats.js";
import { movePicture, parseMove } from "./moves.js";
import { wordsFor } from "./phrases.js";

/** @type {GameReview<PasurState>["reveals"]} */
const reveals = ({ open, side }, seat) => open || seat === side;

/** @param {Frame<PasurState>} frame */
function position(frame) {
  const { state, played, move, hands } = frame;
  const beat = beats(state)
    .filter(({ scene }) => scene.played === played)
    .at(-1);
  if (!beat || beat.summary) return null;
  const { pool, piles, scores, held } = beat.scene;
  const made = parseMove(move?.move ?? "");
  const lit = (/** @type {string} */ code) =>
    card(code, { class: (made.card === code || made.taken.includes(code)) && "lit" });
  /** @param {string[]} hand @param {number} seat */
  function holder(hand, seat) {
    const { clubs, surs } = piles[state.sides[seat]];
    return h(
      "div.holder",
      { class: [seat === move?.seat && "acting", hasTeams(state) && `team-${state.sides[seat]}`] },
      h(
        "div.seat-head",
        {},
        h("bdi.seat-name", {}, plainName(state, seat)),
        h(
          "span.tally",
          { role: "img", "aria-label": t("pasur.clubs", { n: clubs }) },
          suitIcon("C"),
          digits(clubs),
        ),
        surs > 0 && h("span.tally.surs", { dir: document.dir }, t("pasur.surs", { n: surs })),
        h("b.score", {}, digits(scores[state.sides[seat]])),
      ),
      h(
        "div.card-row",
        {},
        hand.map((code) => (reveals(frame, seat) || code === made.card ? lit(code) : cardBack())),
        // A record from a real table may not tell them all.
        range(held[seat] - hand.length).map(() => cardBack()),
      ),
    );
  }
  return h(
    "div.position",
    { dir: "ltr" },
    h(
      "div.carpet",
      { role: "group", "aria-label": t("pasur.pool") },
      h("small", { dir: document.dir }, beat.caption[1]),
      pool.map(lit),
    ),
    hands.map(holder),
  );
}

/** @type {GameReview<PasurState>} */
export const review = {
  places: 1,
  margin: (scores, side) =>
    scores[side] - (scores.reduce((a, b) => a + b) - scores[side]) / (scores.length - 1),
  dealOf: ({ seats }, played) => Math.floor(played / (HAND_SIZE * seats.length)) + 1,
  solvable: ({ scores }) => scores.length === 2,
  reveals,
  position,
  wordsFor,
  picture: ({ move }) => movePicture(move),
};
