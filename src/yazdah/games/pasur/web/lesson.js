// Two deals that meet each kind of move once. The rest of the round is then skipped, to reach the count.

import { cardName, cardNames } from "../../../web/art/cards.js";
import { t } from "../../../web/core/text.js";
import { parseMove } from "./moves.js";
import { surLimits } from "./rules.js";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

const DECK = words(`
  7H 6S QH 9C KD 5S KC 3C 4C QS 2D 3H JD TS 3D 6H AH 2C 5H 4S KS 8C JC JS 7S 4D 9H TH AD 5C TD
  QC 9S 3S 8H 9D 2S 8D KH 2H 6C 5D 7D AS 6D 7C QD 4H JH AC 8S TC`);
const MOVES = words(`
  7Hx4C KD 6Sx2D+3H 5S QHxQS KCxKD 9C 3C JDx5S+9C+3C AH TSxAH 2C 3D 5H 6Hx2C+3D 4S KS 7Sx4S 8C
  4D JCx5H+8C+4D 9H JSx9H TH ADxTH 9S 5C 3S TD 8Hx3S QC 9D 2Sx9S 6Cx5C 8D 5D KHxKS 7D 2Hx9D
  ASxTD 6Dx5D JHx8D+7D 7C AC QDxQC 8S 4Hx7C TCxAC`);
/** What each of the learner's moves teaches. */
const STEPS = ["eleven", "several", "queen", "lay", "jack", "sur", "lay_again", "choose"];

/** @param {string[]} played */
const nextMove = (played) => MOVES[2 * played.length];

/** @type {Lesson<PasurState, PasurBeat>} */
export const lesson = {
  players: 2,
  needs: { early_finish: false },
  rounds: ({ length }) => [
    { deck: DECK.join(" "), moves: length < STEPS.length ? MOVES.slice(0, 2 * length) : MOVES },
  ],
  correction(played, move) {
    const [made, wanted] = [move, nextMove(played)].map(parseMove);
    if (made.card !== wanted.card) return t("pasur.lesson.other_card", { card: cardName(wanted.card) });
    const same = made.taken.sort().join() === [...wanted.taken].sort().join();
    return same ? null : t("pasur.lesson.other_cards", { cards: cardNames(wanted.taken) });
  },
  suggestion: nextMove,
  shows: (beat) => beat.scene.played < 2 * STEPS.length || Boolean(beat.summary),
  advice({ beat, live, state }) {
    if (beat.summary) return { text: t("pasur.lesson.count") };
    const step = Math.max(0, Math.floor((beat.scene.played - Number(!live)) / 2));
    const text = t(`pasur.lesson.${STEPS[step]}`, { n: state.options.sur_points });
    return { text, cards: cardsOf(MOVES[2 * step]) };
  },
  parting: (options) => [
    t("pasur.lesson.done", { n: options.target }),
    Boolean(options.ten_of_diamonds) && `${t("pasur.rules.ten_of_diamonds", { n: options.ten_of_diamonds })}.`,
    ...surLimits(options),
    Boolean(options.early_finish) && t("pasur.rules.early_finish"),
  ],
};

/** @param {string} move */
function cardsOf(move) {
  const { card, taken } = parseMove(move);
  return [card, ...taken];
}
