// A round on paper: its count, and its moves.

import { miniCards } from "../../../web/art/cards.js";
import { seatName, sideName, sideNames } from "../../../web/board/names.js";
import { h } from "../../../web/core/dom.js";
import { digits, t } from "../../../web/core/text.js";
import { figures } from "../../../web/ui/layout.js";
import { movePicture } from "./moves.js";

const ITEMS = ["clubs", "aces", "jacks", "two_of_clubs", "ten_of_diamonds", "surs"];

/** Why the points for clubs did not go to whoever has the most, if they did not. @param {PasurRound} round @param {PasurCount[]} count */
function clubsNote({ early }, count) {
  const scorer = count.find(({ points }) => points.clubs);
  if (!scorer) return t(early ? "pasur.count.clubs_open" : "pasur.count.clubs_tied");
  return count.some(({ clubs }) => clubs > scorer.clubs) && t("pasur.count.clubs_third");
}

/** @param {PasurState} state @param {PasurRound} round @param {PasurCount[]} count */
export function countSheet(state, round, count) {
  /** @param {string} item @param {PasurCount} side */
  function cell(item, { points, clubs, surs }) {
    const held = {
      clubs: t("pasur.clubs", { n: clubs }),
      surs: surs > 0 && t("pasur.surs", { n: surs }),
    }[item];
    return [points[item] ? digits(points[item]) : "–", held && h("small", { dir: document.dir }, held)];
  }
  const items = ITEMS.filter((item) => item !== "ten_of_diamonds" || state.options.ten_of_diamonds);
  /** @type {[string, Child[]][]} */
  const rows = items.map((item) => [t(`pasur.count.${item}`), count.map((side) => cell(item, side))]);
  rows.push(
    [t("table.this_round"), count.map(({ total }) => digits(total))],
    [
      t("pasur.count.score", { n: Number(state.options.target) }),
      count.map(({ total }, side) => digits(round.scores[side] + total)),
    ],
  );
  const { leftovers } = round;
  const note = clubsNote(round, count);
  return [
    h("h2", {}, t("pasur.count.title", { n: round.number })),
    round.early && h("p", {}, t("pasur.count.early")),
    h("div.count", {}, figures(t("pasur.count.points"), sideNames(state), rows, 2)),
    note && h("p.hint", {}, note),
    leftovers &&
      leftovers.cards.length > 0 &&
      h(
        "div.leftovers",
        {},
        h("p.hint", {}, t("pasur.count.leftovers", { name: sideName(state, leftovers.side) })),
        miniCards(leftovers.cards),
      ),
  ];
}

/** @param {PasurState} state @param {PasurCount[]} count */
export const countSpoken = (state, count) =>
  count.map(({ total }, side) => t("pasur.say.points", { name: sideName(state, side), n: total })).join(" ");

/** The latest move first. @param {PasurState} state @param {PasurBeat} beat */
export function history(state, beat) {
  const round = [...state.previous, state.round].find((each) => each?.number === beat.round);
  const plays = round?.plays.slice(0, beat.scene.played) ?? [];
  if (plays.length === 0) return h("p", {}, t("table.no_moves"));
  const line = (/** @type {PasurPlay} */ { seat, move, sur }) =>
    h(
      "li",
      {},
      h("b", {}, seatName(state, seat)),
      sur && h("span.chip", {}, t(`pasur.sur.${sur}`)),
      movePicture(move),
    );
  const leftovers = beat.scene.swept && round?.leftovers;
  return h(
    "ol.history",
    { reversed: true },
    leftovers &&
      h(
        "li",
        {},
        h("b", {}, sideName(state, leftovers.side)),
        h("span.chip", {}, t("pasur.leftovers.short")),
        miniCards(leftovers.cards),
      ),
    plays.map(line).reverse(),
  );
}
