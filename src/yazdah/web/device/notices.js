// What only a table on this device has to say.

import { seatName } from "../board/names.js";
import { h } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { warning } from "../ui/layout.js";
import { isAtRisk } from "./store.js";

/** @type {Promise<unknown> | undefined} */
let asking;
let mayBeCleared = false;

/** The browser is asked once a match is in its storage. A refusal is told once, and then stays in the menu. */
export function askToKeepStorage() {
  asking ??= Promise.resolve(navigator.storage?.persist?.()).then((kept) => {
    mayBeCleared = !kept;
    if (mayBeCleared && !load("clearing_noted", false)) notify(t("device.may_be_cleared"));
    save("clearing_noted", mayBeCleared);
  });
}

export const storageNote = () =>
  mayBeCleared && h("p.hint", {}, `${t("device.may_be_cleared")} ${t("device.install")}`);

/** @param {string} id */
export const storageWarning = (id) => isAtRisk(id) && warning(t("device.full"));

/** Between two people's turns no hand is shown. @param {State} state @param {(seat: number) => void} show */
export function handOver(state, show) {
  const seat = state.to_act.find((each) => !state.seats[each].bot);
  if (state.seat !== null || seat === undefined) return null;
  const name = seatName(state, seat);
  return h(
    "div.hand-over",
    { "data-key": `hand-over-${seat}` },
    h("p", { role: "status" }, t("device.pass", { name })),
    button(t("device.show"), () => show(seat), { class: "primary", icon: "cards" }),
  );
}
