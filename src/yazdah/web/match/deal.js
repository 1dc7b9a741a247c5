// The record, and how to check its deal.

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { doubtAbout, verifyCommand } from "../tables/fairness.js";
import { button, copyable } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";

/** @param {State} state */
const recordName = ({ game, table }) => `${game}-${table}.toml`;

/** @param {State} state */
export const recordButton = (state) =>
  button(t("deal.record"), `/api/tables/${state.table}/record`, {
    icon: "download",
    download: recordName(state),
  });

/** @param {State} state */
export function openDealCheck(state) {
  const doubt = doubtAbout(state);
  const over = state.status === "finished";
  openDialog("deal.title", () => [
    doubt && warning(t(doubt)),
    h("p", {}, t("deal.how")),
    h("p", {}, t(over ? "deal.check_now" : "deal.check_later")),
    over && recordButton(state),
    copyable(t("deal.copy"), verifyCommand(state, recordName(state))),
    h("p.hint", {}, t("deal.limit")),
  ]);
}
