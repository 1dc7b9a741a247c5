// One hand that holds four kinds of group, its showdowns, and then a round won by four of a kind.

import { cardName } from "../../../web/art/cards.js";
import { t } from "../../../web/core/text.js";
import { isGroup, judge, parseMove } from "./groups.js";

/** Each seat's groups and its discard. The learner comes first, and their flush meets another with an ace. */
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

/** @param {string[][]} draft @returns {Advice} */
function arrangingAdvice(draft) {
  const made = parseMove(MODEL).filter((cards) =>
    draft.some((group) => cards.every((card) => group.includes(card))),
  );
  const done = made.flat();
  const next = parseMove(MODEL).find(([card]) => !done.includes(card));
  if (!next || (draft.length > 0 && draft.every(isGroup))) return { text: t("chorvoli.lesson.lay") };
  const begun = draft.find((group) => group.some((card) => next.includes(card))) ?? [];
  const strays = draft
    .flat()
    .filter((card) => !done.includes(card) && !(next.includes(card) && begun.includes(card)));
  if (strays.length > 0) {
    const [stray] = strays;
    return { text: t("chorvoli.lesson.stray", { card: cardName(stray) }), cards: [stray] };
  }
  return { text: t(`chorvoli.lesson.${judge(next)}`), cards: next.filter((card) => !begun.includes(card)) };
}

/** @type {Lesson<ChorVoliState, ChorVoliBeat>} */
export const lesson = {
  players: 4,
  needs: { rounds: 2, winner_deals: false },
  rounds: ([move]) =>
    move
      ? [
          { deck: DECK, moves: [...REPLIES, move] },
          { deck: LUCKY_DECK, moves: [] },
        ]
      : [{ deck: DECK, moves: REPLIES }],
  correction: () => null,
  suggestion: () => MODEL,
  shows: () => true,
  advice({ beat, state: { options } }, draft) {
    if (beat.source.four_of_a_kind) return { text: t("chorvoli.lesson.four") };
    if (beat.phase === "counted") return { text: t("chorvoli.lesson.count") };
    if (beat.phase === "arranging") return arrangingAdvice(draft);
    if (beat.source.showdowns.findIndex((each) => each === beat.showdown) < 2)
      return { text: t("chorvoli.lesson.showdown") };
    return { text: `${t(`chorvoli.lesson.kickers.${options.kickers}`)} ${t(`chorvoli.rules.ties.${options.ties}`)}` };
  },
  parting: (options) => [
    t("chorvoli.lesson.order"),
    t(`chorvoli.rules.fewer_groups.${options.fewer_groups}`),
    t("chorvoli.lesson.done", { n: options.rounds }),
  ],
};
