// A round on paper: every group shown, why each coin was won, and the scores.

import { cardRow, miniCards } from "../../../web/art/cards.js";
import { about, plainName, sideNames } from "../../../web/board/names.js";
import { h } from "../../../web/core/dom.js";
import { digits, signed, t } from "../../../web/core/text.js";
import { figures } from "../../../web/ui/layout.js";
import { whyWon } from "./grounds.js";
import { GROUPS, sorted } from "./groups.js";

/** @param {string} rank */
export const fourCards = (rank) => [..."SHCD"].map((suit) => rank + suit);

/** @param {ChorVoliState} state @param {Showdown} showdown @param {number} index */
function showdownSection(state, showdown, index) {
  const { shown, winner } = showdown;
  const group = (/** @type {ShownGroup} */ { seat, cards, kind }, /** @type {number} */ order) =>
    h(
      "li",
      { class: seat === winner && "winner", dir: document.dir },
      h("p", {}, h("small", {}, digits(order + 1)), h("bdi", {}, plainName(state, seat))),
      miniCards(sorted(cards, "rank")),
      h("span", {}, t(`chorvoli.kind.${kind}`)),
    );
  return h(
    "section.showdown",
    {},
    h("h3", {}, `${t("chorvoli.showdown", { n: index + 1 })}: `, about("chorvoli.won", state, winner)),
    h("p.grounds", {}, whyWon(showdown, state.options)),
    shown.length > 0 && h("ol", { dir: "ltr" }, shown.map(group)),
  );
}

/** @param {ChorVoliState} state @param {Showdown[]} showdowns */
const showdownSections = (state, showdowns) => [
  showdowns.map((showdown, index) => showdownSection(state, showdown, index)),
  h("p.hint", {}, t("chorvoli.order")),
];

/** @param {ChorVoliState} state @param {ChorVoliRound} round */
export function roundSheet(state, { number, scores, points, four_of_a_kind: four, showdowns }) {
  const changes = points ?? [];
  /** @type {[string, string[]][]} */
  const rows = [
    [t("chorvoli.sheet.won"), changes.map((change) => digits(change + 1))],
    [t("chorvoli.sheet.net"), changes.map(signed)],
    [t("seat.score"), changes.map((change, seat) => digits(scores[seat] + change))],
  ];
  return [
    h("h2", {}, four ? t("chorvoli.four_title") : t("chorvoli.round_over", { n: number })),
    four && [
      h("div.picture-cards", {}, cardRow(fourCards(four.rank))),
      h("p", {}, about("chorvoli.four", state, four.seat)),
    ],
    h("div.standings", {}, figures(t("chorvoli.sheet.coins"), sideNames(state), rows, 1)),
    !four && showdownSections(state, showdowns),
  ];
}

/** This round's showdowns so far or, while groups are being laid, the last round's. @param {ChorVoliState} state @param {ChorVoliBeat} beat */
export function history(state, { source, decided, phase }) {
  const earlier =
    phase === "arranging" && state.previous.find(({ showdowns }) => showdowns.length === GROUPS);
  const [round, count] = earlier ? [earlier, GROUPS] : [source, decided];
  const showdowns = round.showdowns.slice(0, count);
  if (showdowns.length === 0) return h("p", {}, t("table.no_moves"));
  return [h("h3", {}, t("table.round", { n: round.number })), showdownSections(state, showdowns)];
}
