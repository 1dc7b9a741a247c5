// The strip above the deck. Its height is steady, so that the deck's keys stay where the thumb expects them.

import { h } from "../../core/dom.js";

/** @param {Child} prompt What to tap next. @param {Child} undo @param {Child[]} rows */
export const strip = (prompt, undo, ...rows) =>
  h("section.write-strip", {}, rows, h("div.write-prompt", {}, h("p", {}, prompt), undo));
