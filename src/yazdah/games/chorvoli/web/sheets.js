// A round on paper: every group shown, and the coins.

import { cardRow, miniCards } from "../../../web/art/cards.js";
import { about, plainName } from "../../../web/board/names.js";
import { h, range } from "../../../web/core/dom.js";
import { digits, signed, t } from "../../../web/core/text.js";
import { GROUPS, sorted } from "./groups.js";

/** @param {string} rank */
export const fourCards = (rank) => [..."SHCD"].map((suit) => rank + suit);

/** A row for each seat. @param {ChorVoliState} state @param {string[]} columns @param {(seat: number) => HTMLElement[]} cells */
function bySeat(state, columns, cells) {
  const head = [t("chorvoli.showdowns"), ...columns].map((name) => h("th", { scope: "col" }, name));
  const rows = range(state.seats.length).map((seat) =>
    h("tr", {}, h("th", { scope: "row" }, h("bdi", {}, plainName(state, seat))), cells(seat)),
  );
  return h(
    "table.figures.showdowns",
    { dir: "ltr" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/** @param {ChorVoliState} state @param {Showdown[]} showdowns */
function showdownTable(state, showdowns) {
  return bySeat(
    state,
    showdowns.map((_, index) => digits(index + 1)),
    (seat) =>
      showdowns.map(({ shown, winner }) => {
        const group = shown.find((each) => each.seat === seat);
        const won = winner === seat;
        return h(
          "td",
          { class: won && "winner" },
          group ? miniCards(sorted(group.cards, "rank")) : "–",
          won && h("span.coin", { role: "img", "aria-label": t("chorvoli.coin") }),
        );
      }),
  );
}

/** @param {ChorVoliState} state @param {ChorVoliRound} round */
export function roundSheet(state, { number, scores, points, four_of_a_kind: four, showdowns }) {
  const standing = (/** @type {number} */ change, /** @type {number} */ seat) =>
    h(
      "li",
      {},
      h("bdi", {}, plainName(state, seat)),
      h("b", {}, digits(scores[seat] + change)),
      h("small", {}, signed(change)),
    );
  return [
    h("h2", {}, four ? t("chorvoli.four_title") : t("chorvoli.round_over", { n: number })),
    four
      ? [
          h("div.picture-cards", {}, cardRow(fourCards(four.rank))),
          h("p", {}, about("chorvoli.four", state, four.seat)),
        ]
      : showdownTable(state, showdowns),
    h("ul.standings", { dir: "ltr", "aria-label": t("seat.score") }, points?.map(standing)),
  ];
}

/** This round's showdowns so far or, while groups are being laid, the last round's. @param {ChorVoliState} state @param {ChorVoliBeat} beat */
export function history(state, { source, decided, phase }) {
  const earlier =
    phase === "arranging" && state.previous.find(({ showdowns }) => showdowns.length === GROUPS);
  const [round, count] = earlier ? [earlier, GROUPS] : [source, decided];
  const showdowns = round.showdowns.slice(0, count);
  if (showdowns.length === 0) return h("p", {}, t("table.no_moves"));
  return [h("h3", {}, t("table.round", { n: round.number })), showdownTable(state, showdowns)];
}
