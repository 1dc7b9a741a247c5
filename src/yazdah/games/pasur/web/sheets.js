// A round on paper: its count, and its moves.

import { seatName, sideName, sideNames } from "../../../web/board/names.js";
import { h } from "../../../web/core/dom.js";
import { digits, t } from "../../../web/core/text.js";
import { figures } from "../../../web/ui/layout.js";
import { movePicture } from "./moves.js";

const ITEMS = ["clubs", "aces", "jacks", "two_of_clubs", "ten_of_diamonds", "surs"];

/** @param {PasurState} state @param {PasurRound} round @param {PasurCount[]} count */
export function countSheet(state, round, count) {
  /** @param {string} item @param {PasurCount} side */
  function cell(item, { points, clubs }) {
    return [
      points[item] ? digits(points[item]) : "–",
      item === "clubs" && h("small", { dir: document.dir }, t("pasur.clubs", { n: clubs })),
    ];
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
  return [
    h("h2", {}, t("pasur.count.title", { n: round.number })),
    round.early && h("p", {}, t("pasur.count.early")),
    figures(t("pasur.count.points"), sideNames(state), rows, 2),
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
  return h("ol.history", { reversed: true }, plays.map(line).reverse());
}
