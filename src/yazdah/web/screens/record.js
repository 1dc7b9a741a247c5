// Opens a review from a record, saved or written by hand.

import { errorText, Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { goWhenMade } from "../core/navigation.js";
import { attempt } from "../core/notices.js";
import { release } from "../core/release.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { form } from "../ui/controls.js";
import { drawPage, panel } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

const LARGEST_FILE = 128 * 1024;

/** The server's own words are English, so the place is said again in the reader's language. @param {Refusal} refusal */
function fault({ code, detail }) {
  const [, round, number] = detail.match(/^round (\d+)(?:[,:] move (\d+))?/) ?? [];
  const place = number
    ? t("review.where", { round: +round, number: +number })
    : round && t("table.round", { n: +round });
  return h(
    "div.fault",
    { role: "alert" },
    h("b", {}, errorText(code), place && ` ${place}`),
    code === "bad_record" && h("p", { lang: "en", dir: "ltr" }, detail),
  );
}

/** @type {OpenScreen} */
export default function recordScreen(root, { closed }) {
  const [game, about] = Object.entries(release.games).find(([, { record }]) => record) ?? [];
  let record = load("record", "");
  /** @type {Refusal | undefined} */
  let refused;

  /** @param {() => Promise<string> | string} read */
  async function send(read) {
    try {
      record = await read();
      const made = request("/reviews", { body: { record } });
      await goWhenMade(
        "review",
        made.then(({ review }) => review),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused = error;
      if (!closed.aborted) draw();
    }
  }

  /** @param {{target: HTMLInputElement}} event */
  async function choose({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    const read = () => (file.size > LARGEST_FILE ? Promise.reject(new Refusal("too_large")) : file.text());
    await attempt(target.closest("label") ?? target, () => send(read));
    // Choosing the same file again, once it is mended, must count as a change.
    target.value = "";
  }

  function draw() {
    nameTab(t("review.record"));
    const text = h("textarea", {
      name: "record",
      dir: "ltr",
      rows: 9,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: about?.record,
      value: record,
      oninput: (/** @type {{target: HTMLTextAreaElement}} */ event) =>
        save("record", (record = event.target.value)),
    });
    drawPage(
      root,
      t("review.title"),
      panel(
        t("review.record"),
        game && h("p", {}, t(`${game}.record`)),
        h("label.button.file", {}, t("review.record.file"), h("input", { type: "file", onchange: choose })),
        form(
          () => send(() => record),
          h("label.field", {}, h("span", {}, t("review.record.paste")), text),
          refused && fault(refused),
          h("button.button.primary", {}, t("review.open_match")),
        ),
      ),
    );
  }

  return { draw };
}
