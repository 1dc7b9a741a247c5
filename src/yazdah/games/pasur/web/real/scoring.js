// What the real table's tools need of scoring.py. Tests hold the two equal.

import { highest } from "../../../../web/real/sides.js";

export const CLUBS_POINTS = 7;
export const TWO_OF_CLUBS_POINTS = 2;

/** @param {Options} options @param {number} score As the round began. */
export const isPastSurLimit = ({ sur_limit }, score) => Number(sur_limit) > 0 && score >= Number(sur_limit);

/**
 * The surs held once `side` has cleared the pool, and what came of that.
 * @param {Options} options @param {number[]} surs @param {number} side @param {number} score @param {boolean} lastDeal
 * @returns {[number[], PasurPlay["sur"]]}
 */
export function afterSur(options, surs, side, score, lastDeal) {
  const allowed = lastDeal ? options.last_deal_sur : "score";
  if (allowed === "none" || isPastSurLimit(options, score)) return [surs, "void"];
  const rival = options.surs_cancel ? surs.findIndex((held, other) => held && other !== side) : -1;
  if (rival >= 0) return [surs.map((held, each) => held - Number(each === rival)), "cancelled"];
  if (allowed === "cancel") return [surs, "void"];
  return [surs.map((held, each) => held + Number(each === side)), "scored"];
}

/** @param {Options} options @param {number[]} scores */
export const winnersWith = ({ target }, scores) =>
  Math.max(...scores) >= Number(target) && highest(scores).length === 1 ? highest(scores) : [];
