import { h, patch } from "../core/dom.js";
import { isolated } from "../core/text.js";
import { withMotion } from "./motion.js";

const LETTERS_OF_ONE_NAME = 14;
const LETTERS_OF_EACH_NAME = 7;

/**
 * Draws a game's table. It runs left to right in every language; only the text in it turns.
 * @param {HTMLElement} container @param {(string | false)[]} classes @param {BoardView} view @param {Child[]} parts
 */
export function drawBoard(container, classes, { state }, ...parts) {
  const table = h(
    "div.table",
    {
      dir: "ltr",
      class: [
        ...classes,
        `seats-${state.seats.length}`,
        state.seat === null && "watched",
        state.resigned !== null && "resigned",
      ],
    },
    parts,
  );
  withMotion(container, () => patch(container, table));
}

/** @param {BoardView} view @param {Child[]} content */
export function carpet({ beat: { banner, id }, fresh }, ...content) {
  const moment =
    fresh &&
    banner &&
    h(
      "div.banner",
      { "data-key": id, dir: document.dir },
      h("strong", {}, banner.title),
      banner.detail && h("span", {}, banner.detail),
    );
  return h("div.carpet", {}, content, moment);
}

/** The prompt has two lines, and long names must leave room for the verb. @param {string} text */
function withShortNames(text) {
  const names = /\u2068([^\u2069]*)\u2069/g;
  const most = text.match(names)?.length === 1 ? LETTERS_OF_ONE_NAME : LETTERS_OF_EACH_NAME;
  return text.replace(names, (whole, name) => {
    const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
    return letters.length > most + 1 ? isolated(`${letters.slice(0, most).join("")}…`) : whole;
  });
}

/** What is happening, or what to do. @param {string} text @param {boolean} urgent */
export const prompt = (text, urgent) =>
  h("p.prompt", { class: urgent && "urgent", dir: document.dir }, h("span", {}, withShortNames(text)));

/** CSS variables from which the style sheet works out the largest cards that fit. @param {number} count */
export const rowLengths = (count) =>
  Object.fromEntries([1, 2, 3, 4].map((rows) => [`in-${rows}`, Math.max(1, Math.ceil(count / rows))]));
