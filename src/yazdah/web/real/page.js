import { t } from "../core/text.js";
import { drawPageUnder } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** Draws one of the real table's tools. @param {HTMLElement} root @param {string} title @param {Child[]} content */
export function drawTool(root, title, ...content) {
  nameTab(title);
  drawPageUnder("real", t("real.title"), root, title, content);
}
