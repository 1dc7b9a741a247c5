// One hand that holds four kinds of group, its showdowns, and then a round won by four of a kind.

import { t } from "../../../web/core/text.js";
import { isGroup, judge, parseMove } from "./groups.js";

/** Each seat's groups and its discard. The learner comes first. */
const HANDS = [
  ["8S+8H+8D/QS+JD+TC/AC+7C+3C/KD+6H+4S", "2H"],
  ["5S+6S+7S/AH+KH+QD/9D+4D+2D/JC+9H+3S", "2C"],
  ["5H+5D+5C/9S+8C+7D/QH+7H+3H/AS+TD+6C", "2S"],
  ["KS+QC+JH/JS+TH+9C/AD+6D+3D/KC+TS+4H", "4C"],
];
const [MODEL, ...REPLIES] = HANDS.map(([move]) => move);
const CARDS = HANDS.flatMap(([move, discard]) => [...parseMove(move).flat(), discard]);
const DECK = CARDS.join(" ");
/** The learner is dealt last in the second round, and so gets the aces. */
const LUCKY_DECK = [...CARDS].sort((a, b) => Number(a[0] === "A") - Number(b[0] === "A")).join(" ");

/** @type {Lesson<ChorVoliState, ChorVoliBeat>} */
export const lesson = {
  setup: { rules: "basic", options: { rounds: 2 }, players: 4, seat: 0 },
  rounds: ([move]) =>
    move
      ? [
          { deck: DECK, moves: [...REPLIES, move] },
          { deck: LUCKY_DECK, moves: [] },
        ]
      : [{ deck: DECK, moves: REPLIES }],
  accepts: () => true,
  suggestion: () => MODEL,
  shows: () => true,
  advice({ beat }, draft) {
    if (beat.source.four_of_a_kind) return { text: t("chorvoli.lesson.four") };
    if (beat.phase === "counted") return { text: t("chorvoli.lesson.count") };
    if (beat.phase !== "arranging")
      return { text: t(beat.decided < 2 ? "chorvoli.lesson.showdown" : "chorvoli.lesson.ranking") };
    const made = (/** @type {string[]} */ cards) =>
      draft.some((group) => cards.every((card) => group.includes(card)));
    const next = parseMove(MODEL).find((cards) => !made(cards));
    if (!next || (draft.length > 0 && draft.every(isGroup))) return { text: t("chorvoli.lesson.lay") };
    return { text: t(`chorvoli.lesson.${judge(next)}`), cards: next };
  },
};
