import { h, patch } from "../core/dom.js";
import { withMotion } from "./motion.js";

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

/** What is happening, or what to do. @param {string} text @param {boolean} urgent */
export const prompt = (text, urgent) =>
  h("p.prompt", { class: urgent && "urgent", dir: document.dir }, h("span", {}, text));

/** CSS variables from which the style sheet works out the largest cards that fit. @param {number} count */
export const rowLengths = (count) =>
  Object.fromEntries([1, 2, 3, 4].map((rows) => [`in-${rows}`, Math.max(1, Math.ceil(count / rows))]));
