// A tool's kept matches, each a link to go on with it.

import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { digits, isolated, listOf, locale, t } from "../core/text.js";
import { iconButton } from "../ui/controls.js";
import { confirmStep } from "../ui/dialog.js";
import { Shelf } from "./kept.js";
import { namesOf } from "./sides.js";

/** @param {string} date */
const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(locale(), { dateStyle: "medium" });

/** Those that are over, and have no review, lie folded away. @param {Route} tool @param {() => void} draw @param {string} [game] Only this one's. */
export function keptList(tool, draw, game) {
  const shelf = new Shelf(tool);

  /** @param {RealMatch} match */
  function line(match) {
    const names = listOf(namesOf(match).map(isolated));
    const remove = () =>
      confirmStep("real.remove", t("real.remove.text", { names }), () => {
        shelf.remove(match.id);
        draw();
      });
    return h(
      "li",
      { "data-key": match.id },
      h(
        "a.kept",
        { href: link(tool, match.game, match.id) },
        h("b", {}, t(`${match.game}.title`)),
        h("b", {}, match.scores?.map(digits).join(t("common.comma"))),
        h("span", {}, names),
        h("span.hint", {}, day(match.date)),
      ),
      match.review && iconButton("chart", t("write.see_review"), link("review", match.review)),
      iconButton("close", t("real.remove"), remove),
    );
  }

  const matches = shelf.all().filter((match) => !game || match.game === game);
  const isFolded = (/** @type {RealMatch} */ match) => Boolean(match.over && !match.review);
  const [open, over] = [false, true].map((wanted) => matches.filter((match) => isFolded(match) === wanted));
  return [
    open.length > 0 && h("ul.matches", {}, open.map(line)),
    over.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("real.finished", { n: over.length })),
        h("ul.matches", {}, over.map(line)),
      ),
  ];
}
