// Retells a state's rounds showdown by showdown.

import { cardNames } from "../../../web/art/cards.js";
import { about, seatName } from "../../../web/board/names.js";
import { t } from "../../../web/core/text.js";
import { whyWon } from "./grounds.js";
import { GROUPS } from "./groups.js";
import { roundSheet } from "./sheets.js";

const BEATS_A_ROUND = 100;
const MS_A_GROUP = 550;

/** @param {ChorVoliState} state @param {ChorVoliRound} round */
function roundBeats(state, round) {
  /** @type {ChorVoliBeat[]} */
  const beats = [];
  const where = t("chorvoli.round", { n: round.number, of: Number(state.options.rounds) });
  /** @param {ChorVoliBeat["phase"]} phase @param {number} decided @param {Partial<ChorVoliBeat>} beat */
  const add = (phase, decided, beat) =>
    beats.push({
      id: round.number * BEATS_A_ROUND + 2 * beats.length,
      round: round.number,
      caption: [where],
      hold: 0,
      say: "",
      phase,
      source: round,
      decided,
      ...beat,
    });

  if (round.four_of_a_kind) {
    const say = about("chorvoli.four", state, round.four_of_a_kind.seat);
    add("four_of_a_kind", 0, { hold: 3000, say, sound: "moment" });
  } else add("arranging", 0, { say: `${where}.` });

  round.showdowns.forEach((showdown, index) => {
    const caption = [t("table.round", { n: round.number }), t("chorvoli.showdown", { n: index + 1 })];
    const groups = showdown.shown.map(
      ({ seat, cards, kind }) =>
        `${seatName(state, seat)}: ${t(`chorvoli.kind.${kind}`)}, ${cardNames(cards)}.`,
    );
    add("showing", index, {
      caption,
      showdown,
      hold: 400 + MS_A_GROUP * groups.length,
      say: groups.join(" "),
      sound: "card",
    });
    add("won", index + 1, {
      caption,
      showdown,
      hold: 2800,
      say: `${about("chorvoli.wins", state, showdown.winner)}. ${whyWon(showdown, state.options)}`,
      sound: "take",
    });
  });
  if (round.points)
    add("counted", GROUPS, { showdown: round.showdowns.at(-1), summary: () => roundSheet(state, round) });
  return beats;
}

/** @param {ChorVoliState} state */
export const beats = (state) =>
  [...state.previous, state.round].flatMap((round) => (round ? roundBeats(state, round) : []));
