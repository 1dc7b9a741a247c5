// The way to the report dialog, which loads when it is first wanted.

import { Refusal } from "../core/api.js";
import { loadModule, prefetch } from "../core/loading.js";
import { Outdated } from "../core/release.js";
import { t } from "../core/text.js";
import { button } from "./controls.js";

const DIALOG = "web/report/dialog.js";

/** @param {Reportable[]} things */
async function openReport(things) {
  const error = await prefetch(DIALOG, true);
  if (error && !(error instanceof Outdated)) throw new Refusal("offline");
  const open = await loadModule(DIALOG, new AbortController().signal);
  /** @type {typeof import("../report/dialog.js").default | undefined} */ (open)?.(things);
}

/** Nothing if there is nothing to report. @param {Reportable[]} things @param {string} [style] */
export const reportButton = (things, style) =>
  things.length > 0 &&
  button(t(things.some(({ text }) => text) ? "report.open" : "report.open_name"), () => openReport(things), {
    icon: "flag",
    class: style,
  });
