import { t } from "../../../../web/core/text.js";
import { count } from "./pad/count.js";
import { fields } from "./pad/questions.js";
import { winnersWith } from "./scoring.js";

/** @param {Options} options @param {number[]} scores */
const hasReached = ({ target }, scores) => Math.max(...scores) >= Number(target);

/** @type {PadPart} */
export default {
  caption: ({ options, number, scores }) =>
    t(hasReached(options, scores) ? "pasur.pad.decider" : "pasur.pad.round", {
      n: number,
      target: Number(options.target),
    }),
  fields,
  count,
  nextLeader: ({ leader, players }) => (leader + 1) % players,
  winners: ({ options }, scores) => winnersWith(options, scores),
};
