// Opens a review from a record, saved or written by hand.

import { errorText, Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { goWhenMade, link } from "../core/navigation.js";
import { attempt } from "../core/notices.js";
import { release } from "../core/release.js";
import { load, save } from "../core/storage.js";
import { isolated, t } from "../core/text.js";
import { example } from "../real/write/example.js";
import { button, form } from "../ui/controls.js";
import { confirmStep } from "../ui/dialog.js";
import { drawPage, panel } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

const LARGEST_FILE = 128 * 1024;
const LINE_SHOWN = 80;

/** @typedef {{refusal: Refusal, record: string, file?: string}} Refused */

/** @param {File} file */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Refusal("large_file");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Refusal("not_text");
  }
}

/** The field has no line numbers, so a line at fault is shown too. @param {Refused} refused */
function fault({ refusal, record, file }) {
  const line = record.split(/\r\n?|\n/)[Number(refusal.fault?.values.line) - 1];
  const start = Math.max(0, Number(refusal.fault?.values.column ?? 0) - LINE_SHOWN / 2);
  const shown = line && `${start ? "…" : ""}${line.slice(start, start + LINE_SHOWN)}`;
  return h(
    "div.fault",
    { role: "alert" },
    h("b", {}, file ? t("error.in_file", { file: isolated(file) }) : errorText(refusal.code)),
    (file || refusal.fault) && h("p", {}, errorText(refusal)),
    shown && h("p", { dir: "ltr" }, h("code", {}, shown, line.length > start + LINE_SHOWN && "…")),
  );
}

/** @type {OpenScreen} */
export default function recordScreen(root, { closed }) {
  let typed = load("record", "");
  /** @type {Refused | undefined} */
  let refused;

  /** A file never touches what was typed. @param {File} [file] */
  async function send(file) {
    let record = "";
    try {
      record = file ? await textOf(file) : typed;
      const made = request("/reviews", { body: { record } });
      await goWhenMade(
        "review",
        made.then(({ review }) => review),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused = { refusal: error, record, file: file?.name };
      if (closed.aborted) return;
      draw();
      root.querySelector(".fault")?.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {{target: HTMLInputElement}} event */
  async function choose({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    await attempt(target.closest("label") ?? target, () => send(file));
    // Choosing the same file again, once it is mended, must count as a change.
    target.value = "";
  }

  /** @param {string} record */
  function fill(record) {
    function proceed() {
      save("record", (typed = record));
      refused = undefined;
      draw();
      root.querySelector("textarea")?.scrollIntoView({ block: "center" });
    }
    const isOwn = typed.trim() && Object.values(release.games).every((about) => about.record !== typed);
    if (isOwn) confirmStep("write.use_example", t("write.replace_typed"), proceed);
    else proceed();
  }

  function draw() {
    nameTab(t("review.record"));
    const text = h("textarea", {
      name: "record",
      dir: "ltr",
      rows: 9,
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      autocomplete: "off",
      value: typed,
      oninput: (/** @type {{target: HTMLTextAreaElement}} */ event) =>
        save("record", (typed = event.target.value)),
    });
    drawPage(
      root,
      t("review.title"),
      panel(
        t("review.record"),
        h("label.button.file", {}, t("review.record.file"), h("input", { type: "file", onchange: choose })),
        form(
          () => send(),
          h("label.field", {}, h("span", {}, t("review.record.paste")), text),
          refused && fault(refused),
          h("button.button.primary", {}, t("review.open_match")),
        ),
      ),
      Object.entries(release.games).map(([game, { record }]) => record && example(game, record, fill)),
      button(t("write.by_taps"), link("real"), { class: "quiet", icon: "cards" }),
    );
  }

  return { draw };
}
