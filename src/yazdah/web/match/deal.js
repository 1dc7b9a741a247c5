// The record, and how to check its deal.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { dealVerdict } from "../deal/verdict.js";
import { dealWarning, verifyCommand } from "../tables/index.js";
import { button, copyable } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";

/** @param {State} state */
const recordName = ({ game, table }) => `${game}-${table}.toml`;

/** @param {Table} table @param {State} state */
export const recordButton = (table, state) =>
  button(t("deal.record"), table.recordLink(), { icon: "download", download: recordName(state) });

/** A device that dealt for itself has promised nobody anything. @param {Table} table @param {State} state */
export const dealButton = (table, state) =>
  state.unrated !== "device" && button(t("deal.title"), () => openDealCheck(table, state), { icon: "shield" });

/** @param {Table} table @param {State} state */
export function openDealCheck(table, state) {
  const doubt = dealWarning(state);
  const over = state.status === "finished";
  openDialog("deal.title", () => [
    over ? dealVerdict(state) : doubt && warning(t(doubt)),
    h("p", {}, t("deal.how")),
    !over && h("p", {}, t("deal.check_later")),
    h("p.hint", {}, t("deal.limit")),
    h(
      "details",
      {},
      h("summary", {}, t("deal.by_command")),
      h(
        "div.stack",
        {},
        h("p", {}, t("deal.command")),
        over && recordButton(table, state),
        copyable(t("deal.copy"), verifyCommand(state, recordName(state))),
      ),
    ),
  ]);
}
