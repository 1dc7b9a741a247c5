// Choosing a name or a message to report to whoever runs the server.

import { errorText, Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { ensurePlayer } from "../core/player.js";
import { t } from "../core/text.js";
import { form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";

/** @param {Refusal} refusal */
function problemOf(refusal) {
  if (refusal.code === "not_found") return t("report.gone");
  return refusal.code === "too_many" ? t("report.full") : errorText(refusal);
}

/** @param {Reportable[]} things */
export default function openReport(things) {
  /** @type {Reportable | undefined} */
  let chosen;
  let problem = "";

  /** @param {() => void} close */
  async function send(close) {
    if (!chosen) return show(t("report.choose"));
    try {
      // A watcher has no seat to speak from.
      await ensurePlayer("");
      await chosen.report();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return show(problemOf(error));
    }
    close();
    notify(t("report.sent"));
  }

  /** @param {string} text */
  function show(text) {
    problem = text;
    draw();
  }

  /** @param {Reportable} thing */
  const choice = (thing) =>
    h(
      "label.option",
      {},
      h("span", {}, h("b", {}, thing.name), thing.text && h("span.said", { dir: "auto" }, thing.text)),
      h("input", { type: "radio", name: "reported", onchange: () => [(chosen = thing), show("")] }),
    );

  /** @param {string} titleKey @param {Reportable[]} some */
  const group = (titleKey, some) =>
    some.length > 0 &&
    h("fieldset.field", { "data-key": titleKey }, h("legend", {}, t(titleKey)), h("div.options", {}, some.map(choice)));

  const [names, messages] = [things.filter(({ text }) => !text), things.filter(({ text }) => text)];
  const draw = openDialog("report.title", (close) =>
    form(
      () => send(close),
      h("p.hint", {}, t("report.hint")),
      h("div.reportable.stack", {}, group("report.names", names), group("report.messages", messages)),
      h("div.report-foot.stack", {}, problem && warning(problem), h("button.button.primary", {}, t("report.send"))),
    ),
  );
}
