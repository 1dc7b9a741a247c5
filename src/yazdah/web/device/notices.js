// What a table on this device says of the browser's storage.

import { h } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";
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
