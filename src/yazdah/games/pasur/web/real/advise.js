// Pasur in "What should I play?": its details, and a line of moves tried from the position.

import { h, range } from "../../../../web/core/dom.js";
import { digits, t } from "../../../../web/core/text.js";
import { whoChoices, whoIs } from "../../../../web/real/advise/question.js";
import { DECK, deckPicker } from "../../../../web/real/picker.js";
import { button } from "../../../../web/ui/controls.js";
import { movesWith } from "../captures.js";
import { movePicture, parseMove } from "../moves.js";

const HAND_SIZE = 4;
const PLAYS = 48;
const MOST_SURS = 12;
const LARGEST_POOL = 28;
/** How far past the target a tie may have carried the scores. */
const BEYOND = 30;

/** @param {number} count @param {number} [first] @returns {[number, string][]} */
const numbers = (count, first = 0) => range(count).map((n) => [first + n, digits(first + n)]);

/** The line as far as it is legal. A card with several captures ends it, and they are the `choices`. @param {Question} question */
function played({ given, players }) {
  let { hand, pool } = given;
  const used = [hand, pool, ...range(players).map((side) => given[`pile${side}`] ?? [])].flat();
  /** @type {string[]} */
  const line = [];
  /** @type {string[]} */
  let choices = [];
  for (const move of given.line ?? []) {
    const { card, taken } = parseMove(move);
    const own = line.length % players === 0;
    if (own ? !hand.includes(card) || hand.length === 1 : used.includes(card) || !DECK.includes(card)) break;
    const legal = movesWith(card, pool);
    const same = (/** @type {string} */ other) => String(parseMove(other).taken.sort()) === String([...taken].sort());
    if (!legal.some(same)) {
      choices = legal;
      break;
    }
    line.push(move);
    used.push(card);
    hand = hand.filter((other) => other !== card);
    pool = taken.length ? pool.filter((other) => !taken.includes(other)) : [...pool, card];
  }
  return { hand, pool, used, line, choices };
}

/** @param {string[]} line @param {number} kept @param {Step} step */
const lineSoFar = (line, kept, step) =>
  h(
    "div.tried-line",
    { role: "group", "aria-label": t("pasur.advice.line") },
    line.map((move) => movePicture(move)),
    button(t("pasur.advice.undo"), () => step({ line: kept ? line.slice(0, kept) : null }), { icon: "undo" }),
  );

/** @type {AdvicePart} */
export default {
  boxes: () => [
    { name: "hand", label: t("advice.hand"), least: 1, most: HAND_SIZE },
    { name: "pool", label: t("pasur.advice.pool"), least: 0, most: LARGEST_POOL },
  ],
  piles: true,
  trials: ["line"],

  fields({ options, players }) {
    const sides = options.teams && players === 4 ? 2 : players;
    const scores = numbers(Number(options.target) + BEYOND);
    return [
      { name: "deal", label: t("pasur.advice.deal"), choices: numbers(PLAYS / HAND_SIZE / players, 1) },
      { name: "leader", label: t("pasur.advice.leader"), choices: whoChoices(players) },
      { name: "last_taker", label: t("pasur.advice.last_taker"), choices: whoChoices(sides) },
      { name: "surs", label: t("pasur.advice.surs"), choices: numbers(MOST_SURS + 1), bySide: true },
      { name: "scores", label: t("advice.scores"), choices: scores, bySide: true },
    ];
  },

  tried(question) {
    const { hand, pool, line } = played(question);
    return { given: { hand, pool }, details: { line } };
  },

  trying(question, step) {
    const { pool, used, line, choices } = played(question);
    const seat = line.length % question.players;
    if (!seat) return null;
    const play = (/** @type {string} */ move) => step({ line: [...line, move] });
    /** @param {string} card */
    function pick(card) {
      const [only, other] = movesWith(card, pool);
      play(other ? card : only);
    }
    /** @param {string} move */
    const choice = (move) =>
      h("button.button", { type: "button", "data-key": move, onclick: () => play(move) }, movePicture(move));
    const label = t(choices.length ? "pasur.advice.which" : "pasur.advice.reply", {
      who: whoIs(seat, question.players),
    });
    return [
      lineSoFar(line, choices.length ? line.length : line.length - 1, step),
      h("p", { role: "status" }, label),
      choices.length ? h("div.tried-line", {}, choices.map(choice)) : deckPicker({ label, pick, used }),
    ];
  },

  offers(question, step, move) {
    const { hand, line } = played(question);
    if (!move) return line.length > 0 && lineSoFar(line, line.length - question.players, step);
    const onward = () => step({ line: [...line, move] });
    return hand.length > 1 && button(t("pasur.advice.try"), onward, { class: "quiet" });
  },
};
