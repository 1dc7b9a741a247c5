// The score pad for Chor Voli. It repeats the scoring of rules.py, and a test holds the two equal.

import { range } from "../../../../web/core/dom.js";
import { t } from "../../../../web/core/text.js";
import { latest, switchField, whoField } from "../../../../web/real/pad/fields.js";
import { highest } from "../../../../web/real/sides.js";

const COINS = range(4);

/** The question that settles each coin. Four of a kind takes them all. @param {PadRound} round */
const questionsOf = (round) => COINS.map((coin) => (latest(round).four ? "holder" : `coin.${coin}`));

/** @param {PadRound} round */
const takers = (round) => questionsOf(round).map((question) => latest(round)[question]);

/** @type {PadPart} */
export default {
  caption: ({ number, options }) => t("chorvoli.round", { n: number, of: Number(options.rounds) }),

  fields(round, sides, answer) {
    const four = Boolean(latest(round).four);
    const taken = takers(round);
    return [
      switchField("four", t("chorvoli.pad.four"), four, answer),
      four
        ? whoField("holder", t("chorvoli.pad.holder"), sides, taken[0], answer)
        : questionsOf(round).map((question, coin) =>
            whoField(question, t("chorvoli.pad.coin", { n: coin + 1 }), sides, taken[coin], answer),
          ),
    ];
  },

  count(round) {
    const taken = takers(round);
    if (taken.includes(undefined)) return { question: questionsOf(round)[taken.indexOf(undefined)] };
    return { points: round.scores.map((_, seat) => taken.filter((taker) => taker === seat).length - 1) };
  },

  nextLeader(round) {
    const dealer = round.options.winner_deals ? Number(takers(round).at(-1)) : round.leader;
    return (dealer + 1) % round.players;
  },

  winners: ({ number, options }, scores) => (number >= Number(options.rounds) ? highest(scores) : []),
};
