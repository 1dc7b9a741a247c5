// The frame of the real table's tools.

import { t } from "../core/text.js";
import { drawPageUnder } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {HTMLElement} root @param {string} title @param {Child[]} content */
export function drawTool(root, title, ...content) {
  nameTab(title);
  drawPageUnder("real", t("real.title"), root, title, content);
}

/** The screen is another one now, so eye and screen reader start again from its top. @param {HTMLElement} root */
export function startAtTop(root) {
  scrollTo(0, 0);
  root.querySelector("h1")?.focus({ preventScroll: true });
}
