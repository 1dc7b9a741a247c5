import { seatName } from "../board/names.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { openDialog } from "../ui/dialog.js";
import { reportButton } from "../ui/report.js";
import { note, notesOf } from "./notes.js";
import { reportableAt } from "./reportable.js";

/** @import { Notes } from "./notes.js" */

/** @param {Table} table @param {State} state @param {() => void} changed */
export function openMuting(table, state, changed) {
  /** @param {string} label @param {boolean} checked @param {Partial<Notes>} changes @param {boolean} [disabled] */
  function toggle(label, checked, changes, disabled = false) {
    const onchange = () => [note(state, changes), draw(), changed()];
    const input = h("input", { type: "checkbox", role: "switch", checked, disabled, onchange });
    return h("label.option", {}, h("span", {}, label), input);
  }
  const draw = openDialog("chat.mute", () => {
    const { quiet, muted } = notesOf(state);
    const people = state.seats.map(({ name, number }, seat) => {
      const off = muted.includes(number);
      const others = muted.filter((each) => each !== number);
      const label = t("chat.mute_one", { name: seatName(state, seat) });
      const changes = { muted: off ? others : [...others, number] };
      return name !== null && seat !== state.seat && toggle(label, off || quiet, changes, quiet);
    });
    return [
      h("div.options", {}, toggle(t("chat.mute_all"), quiet, { quiet: !quiet }), people),
      h("p.hint", {}, t("chat.mute_hint")),
      reportButton(reportableAt(table), "quiet"),
    ];
  });
}
