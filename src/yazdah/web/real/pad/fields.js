// The kinds of question that a game's score pad asks. Each takes one tap.

import { h } from "../../core/dom.js";
import { segments } from "../../ui/controls.js";

/** @typedef {(...answer: PadAnswer) => void} Answering */

/** The latest answer to each question. @param {PadRound} round @returns {Record<string, number | undefined>} */
export const latest = ({ answers }) => Object.fromEntries(answers);

/** The answer that names no side. */
export const NOBODY = -1;

/**
 * Which side? `nobody` words that choice, where there is one.
 * @param {string} question @param {string} legend @param {string[]} sides @param {number | undefined} chosen
 * @param {Answering} answer @param {string | false} [nobody]
 */
export function whoField(question, legend, sides, chosen, answer, nobody) {
  /** @type {[number, string][]} */
  const choices = [...sides.entries()];
  if (nobody) choices.push([NOBODY, nobody]);
  const field = segments(question, legend, choices, chosen ?? NaN, (side) => answer(question, side));
  field.classList.add("who-field");
  return field;
}

/** Its answer is 1 or 0. @param {string} question @param {string} label @param {boolean} checked @param {Answering} answer */
export const switchField = (question, label, checked, answer) =>
  h(
    "label.option",
    { "data-key": question },
    h("span", {}, label),
    h("input", {
      name: question,
      type: "checkbox",
      role: "switch",
      checked,
      onchange: () => answer(question, Number(!checked)),
    }),
  );
