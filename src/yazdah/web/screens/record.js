// Ways into a review: from a finished table, or from a record.

import { errorText, Refusal, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { go } from "../core/navigation.js";
import { attempt } from "../core/notices.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { keepOwnSeat } from "../review/replay.js";
import { button, form } from "../ui/controls.js";
import { drawPage, panel } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

const LARGEST_FILE = 128 * 1024;
const EXAMPLE = `format = 1
game = "pasur"
players = ["Sara", "Omid"]

[[rounds]]
pool = "AC AS 9D KD"
moves = ["4D", "KSxKD", "QC", …]`;

/** @param {State} state */
export function reviewButton({ table, seat }) {
  async function open() {
    const { review } = await request(`/tables/${table}/review`, { body: {} });
    keepOwnSeat(review, seat);
    go(`/r/${review}`);
  }
  return button(t("review.title"), () => attempt(open), { icon: "chart" });
}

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

/** @param {HTMLElement} root @returns {PageScreen} */
export function recordScreen(root) {
  let record = load("record", "");
  /** @type {Refusal | undefined} */
  let refused;

  /** @param {() => Promise<string> | string} read */
  const send = (read) =>
    attempt(async () => {
      try {
        record = await read();
        go(`/r/${(await request("/reviews", { body: { record } })).review}`);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refused = error;
        if (location.hash === "#/review") draw();
      }
    });

  /** @param {{target: HTMLInputElement}} event */
  function choose({ target }) {
    const file = target.files?.[0];
    // Choosing the same file again, once it is mended, must count as a change.
    const done = () => (target.value = "");
    if (file)
      send(() => (file.size > LARGEST_FILE ? Promise.reject(new Refusal("too_large")) : file.text())).then(
        done,
      );
  }

  function draw() {
    nameTab(t("review.record"));
    const text = h("textarea", {
      name: "record",
      dir: "ltr",
      rows: 9,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: EXAMPLE,
      value: record,
      oninput: (/** @type {{target: HTMLTextAreaElement}} */ event) =>
        save("record", (record = event.target.value)),
    });
    drawPage(
      root,
      t("review.title"),
      panel(
        t("review.record"),
        h("p", {}, t("review.record.how")),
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
