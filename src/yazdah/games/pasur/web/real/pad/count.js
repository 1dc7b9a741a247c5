// A round's points from a score pad's answers. It repeats scoring.py, and a test holds the two equal.

import { range } from "../../../../../web/core/dom.js";
import { t } from "../../../../../web/core/text.js";
import { latest, NOBODY } from "../../../../../web/real/pad/fields.js";
import { afterSur, CLUBS_POINTS, isPastSurLimit, TWO_OF_CLUBS_POINTS } from "../scoring.js";

/** The aces and the jacks. Each is a point, so they are counted together. */
export const SINGLES = 8;

/** @param {(number | undefined)[]} numbers */
const sum = (numbers) => numbers.reduce((/** @type {number} */ total, each) => total + (each ?? 0), 0);

/** @param {PadRound} round @param {number} side */
export const isPastSurs = ({ options, scores }, side) => isPastSurLimit(options, scores[side]);

/** The surs that each side holds. An answer to `sur.SIDE` adds that many, in the order that they were made. @param {PadRound} round */
export function sursHeld(round) {
  const { options, scores, answers } = round;
  let held = scores.map(() => 0);
  let lastDeal = false;
  for (const [question, value] of answers) {
    if (question === "last_deal") lastDeal = Boolean(value);
    const side = held.findIndex((_, each) => question === `sur.${each}`);
    for (const _ of range(side < 0 ? 0 : value)) [held] = afterSur(options, held, side, scores[side], lastDeal);
  }
  return held;
}

/** Whether a side could have had enough before the last card. @param {PadRound} round */
export function mayEndEarly(round) {
  const { options, scores } = round;
  const cards = CLUBS_POINTS + SINGLES + TWO_OF_CLUBS_POINTS + Number(options.ten_of_diamonds);
  const best = sursHeld(round).map((surs, side) => scores[side] + cards + surs * Number(options.sur_points));
  const target = Number(options.target);
  return Boolean(options.early_finish) && Math.max(...scores) < target && Math.max(...best) >= target;
}

/** @param {PadRound} round */
export const endedEarly = (round) => Boolean(latest(round).early) && mayEndEarly(round);

/** Whether a tie for the most clubs gives their points to the side that is not in it. @param {PadRound} round */
export const tieGoesToThird = ({ options, scores }) => options.clubs_tie === "third" && scores.length === 3;

/**
 * What was said of each side's aces and jacks, with what follows from it. After an early finish some lie
 * in no pile, so nothing follows, and what is not said is none.
 * @param {PadRound} round
 */
export function singlesOf(round) {
  const said = round.scores.map((_, side) => latest(round)[`singles.${side}`]);
  const left = SINGLES - sum(said);
  if (endedEarly(round)) return said.map((n) => n ?? 0);
  const follows = left === 0 || (left > 0 && said.filter((n) => n === undefined).length === 1);
  return said.map((n) => n ?? (follows ? left : undefined));
}

/** The side that has each prize, NOBODY, or nothing while that is not known. @param {PadRound} round */
export function holders(round) {
  const said = latest(round);
  const early = endedEarly(round);
  /** A whole round leaves no card over. @param {string} question @param {boolean} [mayLack] */
  const holder = (question, mayLack) =>
    early ? (said[question] ?? NOBODY) : said[question] === NOBODY && !mayLack ? undefined : said[question];
  // Thirteen clubs cannot be split evenly in two.
  const most = holder("clubs", round.scores.length > 2);
  const toThird = most === NOBODY && !early && tieGoesToThird(round);
  return {
    most,
    toThird,
    clubs: toThird ? said.third : most,
    two_of_clubs: holder("two_of_clubs"),
    ten_of_diamonds: round.options.ten_of_diamonds ? holder("ten_of_diamonds") : NOBODY,
  };
}

/** @param {PadRound} round @returns {PadCount} */
export function count(round) {
  const { options, scores } = round;
  const early = endedEarly(round);
  const singles = singlesOf(round);
  const held = holders(round);
  const lacking = singles.indexOf(undefined);
  if (sum(singles) > SINGLES || (sum(singles) < SINGLES && lacking < 0 && !early))
    return { question: "singles.0", conflict: t("pasur.pad.singles_wrong", { n: sum(singles), of: SINGLES }) };
  if (held.clubs === undefined) return { question: held.toThird ? "third" : "clubs" };
  if (lacking >= 0) return { question: `singles.${lacking}` };
  if (held.two_of_clubs === undefined) return { question: "two_of_clubs" };
  if (held.ten_of_diamonds === undefined) return { question: "ten_of_diamonds" };

  const points = sursHeld(round).map((surs, side) =>
    sum([
      singles[side],
      surs * Number(options.sur_points),
      held.clubs === side ? CLUBS_POINTS : 0,
      held.two_of_clubs === side ? TWO_OF_CLUBS_POINTS : 0,
      held.ten_of_diamonds === side ? Number(options.ten_of_diamonds) : 0,
    ]),
  );
  const target = Number(options.target);
  const full = points.filter((gain, side) => scores[side] + gain >= target).length;
  if (!early || full === 1) return { points };
  return { question: "early", conflict: t(full ? "pasur.pad.both_full" : "pasur.pad.not_full", { n: target }) };
}
