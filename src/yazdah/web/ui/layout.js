import { icon } from "../art/icons.js";
import { h, patch } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { t } from "../core/text.js";
import { iconButton } from "./controls.js";
import { places } from "./places.js";
import { preferenceButtons } from "./preferences.js";

/** @param {Child[]} content */
export const heading = (...content) => h("h1", { tabindex: -1 }, content);

/** @param {Child} content */
const pageOf = (content) => h("main.page.stack", {}, content);

/** Draws a scrolling screen under the usual bar. @param {HTMLElement} root @param {string} title @param {Child[]} content */
export const drawPage = (root, title, ...content) =>
  drawPageUnder("home", t("common.home"), root, title, content);

/** One of the four places. @param {Route} place @param {HTMLElement} root @param {string} title @param {Child[]} content */
export const drawPlace = (place, root, title, ...content) =>
  patch(root, h("header.bar.place", {}, heading(title), preferenceButtons()), places(place), pageOf(content));

/**
 * A scrolling screen whose arrow leads back to `parent`.
 * @param {Route} parent @param {string} label @param {HTMLElement} root @param {string} title @param {Child} content
 */
export function drawPageUnder(parent, label, root, title, content) {
  patch(
    root,
    h(
      "header.bar",
      {},
      iconButton("back", label, link(parent)),
      heading(title),
      preferenceButtons(),
    ),
    pageOf(content),
  );
}

/**
 * Draws a board under a line of advice.
 * @param {HTMLElement} root @param {string} title @param {string} advice @param {Child} exit @param {Child} board
 */
export function drawCoached(root, title, advice, exit, board) {
  const words = [h("div.unseen", {}, heading(title)), h("p", { role: "status" }, advice)];
  patch(root, h("div.play.lesson", {}, h("header.bar.coach", {}, words, exit), h("main", {}, board)));
}

/** A line that stays as long as its cause. @param {string} text @param {Child} [remedy] */
export const warning = (text, remedy) =>
  h("div.warning", { role: "alert", "data-key": text }, icon("warning"), h("span", {}, text), remedy);

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) =>
  h("section.panel.stack", { "data-key": title }, h("h2", {}, title), content);

/** Someone's name, when alone, runs its own way, so that a long one is cut at its end. @param {string} label */
function columnHead(label) {
  const name = label.match(/^\u2068([^\u2069]*)\u2069$/)?.[1];
  return h("th", { scope: "col", dir: name && "auto" }, name ?? label);
}

/**
 * A table of figures, which runs the way the language does.
 * @param {string} corner @param {string[]} columns @param {[Child, Child[]][]} rows
 * @param {number} totals How many last rows are totals.
 */
export function figures(corner, columns, rows, totals) {
  return h(
    "table.figures",
    { dir: document.dir, vars: { columns: columns.length } },
    h("thead", {}, h("tr", {}, [corner, ...columns].map(columnHead))),
    h(
      "tbody",
      {},
      rows.map(([label, cells], index) =>
        h(
          "tr",
          { class: index >= rows.length - totals && "total" },
          h("th", { scope: "row" }, h("bdi", { dir: document.dir }, label)),
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}

/** A rule with its pictures. @param {string} title @param {(string | false)[]} paragraphs @param {Child[]} pictures */
export const rule = (title, paragraphs, ...pictures) =>
  panel(
    title,
    paragraphs.map((text) => text && h("p", {}, text)),
    pictures,
  );

/** @param {string} caption @param {Child[]} cards */
export const picture = (caption, ...cards) =>
  h("figure.picture", {}, h("div.picture-cards", {}, cards), h("figcaption", {}, caption));
