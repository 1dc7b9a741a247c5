// How a record is written by hand, for beside the box that takes one.

import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";
import { button } from "../../ui/controls.js";

/** @param {string} text */
const notation = (text) => h("code.notation", { dir: "ltr" }, text);

/** @param {string} game @param {string} record @param {(record: string) => void} use */
export const example = (game, record, use) =>
  h(
    "details.panel.example",
    { "data-key": game },
    h("summary", {}, t("write.example", { game: t(`${game}.title`) })),
    h(
      "div.stack",
      {},
      h("p", {}, t(`${game}.record.notation`)),
      notation(record),
      button(t("write.use_example"), () => use(record), { icon: "copy" }),
      h("p", {}, t("write.cards")),
      notation("A 2 … 9 T J Q K\nC=♣ D=♦ H=♥ S=♠\nTD  10d  10♦"),
      h("p", {}, t("write.points")),
      notation("[[rounds]]\npoints = […]\nleader = 1"),
    ),
  );
