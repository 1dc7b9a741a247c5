// A position as the screen holds it: read from its address, and put to the server.

import { range } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { DECK } from "../picker.js";
import { rememberedRules } from "../setup.js";
import { sidesOf } from "../sides.js";

const TRIED_AT_MOST = 13;

/** @param {GameInfo} game @param {Question} question */
export const sidesIn = (game, { options, players }) =>
  new Set(sidesOf({ game: game.name, options, players: Array(players).fill("") })).size;

/** @param {number} seat @param {number} count How many seats, or sides, there are. */
export const whoIs = (seat, count) =>
  seat === 0 ? t("name.you") : count === 2 ? t("advice.opponent") : t("setup.seat", { n: seat + 1 });

/** @param {number} count @returns {[number, string][]} */
export const whoChoices = (count) => range(count).map((seat) => [seat, whoIs(seat, count)]);

/** @param {GameInfo} game @param {AdvicePart} part @param {Question} question @returns {CardBox[]} */
export function boxesOf(game, part, question) {
  const sides = part.piles && question.given.pile0 ? sidesIn(game, question) : 0;
  const piles = range(sides).map((side) => ({
    name: `pile${side}`,
    label: t("advice.pile", { who: whoIs(side, sides) }),
    least: 0,
    most: DECK.length,
  }));
  return [...part.boxes(), ...piles];
}

/** Drops whatever no taps could have entered, as in a link that was mangled, or after a change of rules.
 * @param {GameInfo} game @param {AdvicePart} part @param {Question} question
 */
export function tidy(game, part, question) {
  const [before, free] = [question.given, new Set(DECK)];
  /** @type {Given} */
  const given = {};
  const boxes = boxesOf(game, part, question);
  for (const { name, most } of boxes) {
    given[name] = (before[name] ?? []).filter((card) => free.delete(card)).slice(0, most);
  }
  for (const { name, choices, bySide } of part.fields(question)) {
    const fitting = before[name]?.filter((value) => choices.some(([choice]) => String(choice) === value));
    if (fitting?.length === (bySide ? sidesIn(game, question) : 1)) given[name] = fitting;
  }
  question.asked &&= boxes.every(({ name, least }) => given[name].length >= least);
  for (const name of part.trials) if (before[name]) given[name] = before[name].slice(0, TRIED_AT_MOST);
  question.given = given;
}

/** @param {GameInfo} game @param {string} rest What `questionLink` wrote, if anything. @returns {Question} */
export function questionAt(game, rest) {
  const { rules: usual, options: own, players: count } = rememberedRules(game);
  const pairs = new URLSearchParams(rest);
  const rules = Object.keys(game.presets).find((name) => name === pairs.get("rules"));
  const options = { ...(rules ? game.presets[rules] : own) };
  for (const { name, type, min = 0, max = 0, choices = [] } of game.options) {
    const text = pairs.get(`o.${name}`) ?? "";
    if (type === "bool" && text) options[name] = text === "true";
    if (type === "int" && /^\d+$/.test(text) && +text >= min && +text <= max) options[name] = +text;
    if (choices.includes(text)) options[name] = text;
  }
  const lists = [...pairs].map(([name, text]) => [name, text.replace(/_/g, "+").split(",").filter(Boolean)]);
  return {
    rules: rules ?? usual,
    options,
    players: game.seats.find((seats) => String(seats) === pairs.get("players")) ?? count,
    given: Object.fromEntries(lists),
    asked: pairs.has("ask"),
  };
}

/** @param {GameInfo} game @param {AdvicePart} part @param {Question} question @returns {QuestionRequest} */
export function requestFor(game, part, question) {
  const { rules, options, players, given } = question;
  const details = { ...part.tried(question).details };
  for (const { name } of part.boxes().slice(1)) details[name] = given[name];
  for (const { name } of part.fields(question)) details[name] = given[name]?.join();
  if (given.pile0) details.piles = range(sidesIn(game, question)).map((side) => given[`pile${side}`]);
  return { game: game.name, rules, options, players, hand: given.hand, details, keep_rated: true };
}
