// "What should I play?": a position is tapped in, and its moves are ranked. The address always holds it.

import { errorText, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { setAddress } from "../core/navigation.js";
import { announce } from "../core/notices.js";
import { requestAnywhere } from "../core/offline.js";
import { rulesName } from "../core/setups.js";
import { t } from "../core/text.js";
import { rankedMoves } from "../real/advise/answer.js";
import { cardBoxes } from "../real/advise/boxes.js";
import { detailFields } from "../real/advise/details.js";
import { boxesOf, questionAt, requestFor, tidy } from "../real/advise/question.js";
import { dropEchoes } from "../real/echoes.js";
import { drawTool, startAtTop } from "../real/page.js";
import { deckPicker } from "../real/picker.js";
import { questionLink } from "../review/advice-link.js";
import { pointOutMistyped } from "../setup/house.js";
import { button, copyable } from "../ui/controls.js";
import { warning } from "../ui/layout.js";

/** @type {OpenScreen<AdvicePart>} */
export default function adviseScreen(root, { game, part, rest, closed }) {
  let question = questionAt(game, rest);
  let filling = "hand";
  let detailing = false;
  const turned = dropEchoes(root, closed);
  /** @type {Question[]} What Back returns to. */
  const earlier = [];
  /** @type {Record<string, string>} */
  const typed = {};
  /** @type {Map<string, Ranking | NotReady | Refusal | null>} By request; null while it is on its way. */
  const answers = new Map();

  function changed() {
    tidy(game, part, question);
    setAddress(questionLink(game, question));
    draw();
  }

  function turnPage() {
    turned();
    changed();
    startAtTop(root);
  }

  /** @param {Changes} changes @returns {Question} */
  function withChanges(changes) {
    const given = Object.entries({ ...question.given, ...changes }).filter(([, value]) => value);
    return { ...question, given: /** @type {Given} */ (Object.fromEntries(given)) };
  }

  /** @param {Changes} changes @param {boolean} [asked] */
  function step(changes, asked = true) {
    earlier.push(question);
    question = { ...withChanges(changes), asked };
    turnPage();
  }

  /** @type {Step} */
  function amend(changes) {
    question = withChanges(changes);
    changed();
  }

  /** @param {string[]} names */
  const without = (names) => Object.fromEntries(names.map((name) => [name, null]));

  /** @param {boolean} open */
  function showDetails(open) {
    if (!open && pointOutMistyped(root)) return;
    detailing = open;
    turnPage();
  }

  /** @param {string} key @param {QuestionRequest} body */
  async function ask(key, body) {
    answers.set(key, null);
    for (let waiting = true; waiting && !closed.aborted; ) {
      const answer = await requestAnywhere("/advice", { body }).catch((/** @type {Refusal} */ error) => error);
      answers.set(key, answer);
      if (closed.aborted) return;
      if ("moves" in answer) announce(t("advice.ready"));
      draw();
      waiting = "waiting" in answer;
      if (waiting) await pauseToRetry();
    }
  }

  function entry() {
    const { given } = question;
    const boxes = boxesOf(game, part, question);
    const place = Math.max(0, boxes.findIndex(({ name }) => name === filling));
    const { name, label, most } = boxes[place];
    const lacking = boxes.reduce((sum, box) => sum + Math.max(0, box.least - given[box.name].length), 0);
    const full = given[name].length >= most;

    /** @param {string} card */
    function pick(card) {
      if (full && !given[name].includes(card)) return;
      given[name] = given[name].includes(card) ? given[name].filter((own) => own !== card) : [...given[name], card];
      const next = given[name].length === most && boxes[place + 1];
      if (next) announce(next.label);
      filling = next ? next.name : name;
      changed();
    }

    const choose = (/** @type {string} */ chosen) => [(filling = chosen), draw()];
    const known = part.fields(question).filter((field) => given[field.name]).length;
    const onward = lacking ? t("advice.lacking", { n: lacking }) : t("advice.ask");
    return [
      cardBoxes(boxes, given, name, choose),
      h(
        "div.pairs",
        {},
        button(t(known ? "advice.details_given" : "advice.details", { n: known }), () => showDetails(true)),
        button(onward, () => lacking || step({}), { class: !lacking && "primary", "aria-disabled": lacking > 0 }),
      ),
      deckPicker({ label, pick, chosen: given[name], used: boxes.flatMap((box) => given[box.name]) }),
    ];
  }

  function answer() {
    const body = requestFor(game, part, question);
    const key = JSON.stringify(body);
    if (!answers.has(key)) ask(key, body);
    const found = answers.get(key);
    if (found instanceof Refusal) {
      const again = () => [answers.delete(key), draw()];
      return warning(errorText(found), !found.fault && button(t("advice.again"), again));
    }
    if (!found || "waiting" in found) {
      const warming = found && t("review.warming", { n: Math.round(100 * (found.warm_up ?? 0)) });
      return h("p.hint", { role: "status" }, warming || t("advice.working"));
    }
    return [
      rankedMoves(game.name, question.options, found, (move) => part.offers(question, step, move)),
      h("p.hint", {}, t("review.rules", { rules: rulesName(game, question) })),
      copyable(t("advice.share"), location.origin + questionLink(game, question)),
    ];
  }

  function outcome() {
    const trying = part.trying(question, step, amend);
    const afresh = () => {
      filling = "hand";
      step(without(Object.keys(question.given).filter((name) => name !== "scores")), false);
    };
    return [
      cardBoxes(part.boxes(), part.tried(question).given),
      trying || [
        part.offers(question, step),
        answer(),
        h(
          "div.pairs.advice-actions",
          {},
          button(t("advice.change"), () => step(without(part.trials), false)),
          button(t("advice.new"), afresh),
        ),
      ],
    ];
  }

  const details = () => [
    detailFields(game, part, question, typed, changed),
    button(t("advice.done"), () => showDetails(false), { class: ["primary", "sticky"] }),
  ];

  function draw() {
    drawTool(root, t("real.advise"), detailing ? details() : question.asked ? outcome() : entry());
  }

  function back() {
    const before = detailing ? question : earlier.pop();
    if (!before) return false;
    [question, detailing] = [before, false];
    turnPage();
    return true;
  }

  tidy(game, part, question);
  // The server gets ready while the cards are tapped. Should that fail, asking will say why.
  if (!question.asked) requestAnywhere(`/advice/${game.name}/wake`, { body: {} }).catch(() => {});
  return { draw, back };
}
