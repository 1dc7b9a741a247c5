// Chor Voli in "What should I play?": its details, and an arrangement of the asker's own.

import { miniCards } from "../../../../web/art/cards.js";
import { h, range } from "../../../../web/core/dom.js";
import { digits, signed, t } from "../../../../web/core/text.js";
import { whoChoices } from "../../../../web/real/advise/question.js";
import { fewPicker } from "../../../../web/real/picker.js";
import { button } from "../../../../web/ui/controls.js";
import { GROUP_SIZE, GROUPS, printMove, sorted } from "../groups.js";

const HAND_SIZE = 13;

/** The cards that were tapped, three to a group. @param {Question} question */
function groupsOf({ given: { hand, tried = [] } }) {
  const cards = [...new Set(tried)].filter((card) => hand.includes(card)).slice(0, GROUPS * GROUP_SIZE);
  const count = Math.ceil(cards.length / GROUP_SIZE);
  return range(count).map((place) => cards.slice(GROUP_SIZE * place, GROUP_SIZE * (place + 1)));
}

/** @param {string} move */
const essence = (move) => String(move.split("/").map((group) => String(group.split("+").sort())).sort());

/** @type {AdvicePart} */
export default {
  boxes: () => [{ name: "hand", label: t("advice.hand"), least: HAND_SIZE, most: HAND_SIZE }],
  trials: ["tried", "laying"],

  fields({ options, players }) {
    const rounds = Number(options.rounds);
    const scores = range(GROUPS * rounds + 1).map((n) => n - rounds);
    return [
      { name: "leader", label: t("chorvoli.advice.leader"), choices: whoChoices(players) },
      { name: "round", label: t("chorvoli.advice.round"), choices: range(rounds).map((n) => [n + 1, digits(n + 1)]) },
      { name: "scores", label: t("advice.scores"), choices: scores.map((n) => [n, signed(n)]), bySide: true },
    ];
  },

  tried: (question) => ({ given: question.given, details: { tried: printMove(groupsOf(question)) } }),

  trying(question, step, amend) {
    const { hand, laying } = question.given;
    if (!laying) return null;
    const groups = groupsOf(question);
    const cards = groups.flat();
    /** @param {string} card */
    function pick(card) {
      const tried = cards.includes(card) ? cards.filter((own) => own !== card) : [...cards, card];
      if (tried.length < GROUPS * GROUP_SIZE) amend({ tried });
      else step({ tried, laying: null });
    }
    const label = t("chorvoli.advice.lay");
    const whole = cards.length % GROUP_SIZE === 0;
    const leave = () => step({ tried: whole ? cards : null, laying: null });
    return [
      h(
        "div.own-groups",
        {},
        cards.length ? groups.map(miniCards) : h("p", {}, label),
        button(t(whole && cards.length ? "advice.done" : "common.not_now"), leave),
      ),
      fewPicker({ label, pick, cards: sorted(hand, "rank"), chosen: cards }),
    ];
  },

  offers(question, step, move) {
    if (!move) return button(t("chorvoli.advice.try"), () => step({ tried: null, laying: [] }), { class: "quiet" });
    return essence(move) === essence(printMove(groupsOf(question))) && h("b.own", {}, t("chorvoli.advice.own"));
  },
};
