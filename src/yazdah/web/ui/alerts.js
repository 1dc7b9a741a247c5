// The system's notifications, for a player who has asked for them.

import { h } from "../core/dom.js";
import { addressOf } from "../core/release.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { segments } from "./controls.js";
import { openDialog } from "./dialog.js";

const possible = () => isSecureContext && "Notification" in window;
const wanted = () => possible() && Notification.permission === "granted" && load("alerts", false);
/** @type {Promise<Notification[]> | undefined} */
let raised;

/** @param {string} title @param {NotificationOptions} options */
async function show(title, options) {
  // Android shows only a service worker's.
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) {
    await worker.showNotification(title, options);
    return worker.getNotifications({ tag: options.tag });
  }
  return [Object.assign(new Notification(title, options), { onclick: () => focus() })];
}

/** @param {string} title @param {string} body */
export function raiseAlert(title, body) {
  if (!wanted()) return;
  const options = { body, tag: location.pathname, data: location.href, icon: addressOf("web/img/icon-192.png") };
  raised = show(title, options).catch(() => []);
}

export function withdrawAlert() {
  raised?.then((shown) => shown.forEach((notification) => notification.close()));
  raised = undefined;
}

export function openAlerts() {
  let refused = false;
  /** @param {string} choice */
  async function choose(choice) {
    refused = choice === "on" && (await Notification.requestPermission()) !== "granted";
    save("alerts", choice === "on" && !refused);
    draw();
  }
  /** @type {[string, string][]} */
  const choices = ["off", "on"].map((choice) => [choice, t(`alerts.${choice}`)]);
  const draw = openDialog("alerts.title", () => [
    h("p", {}, t("alerts.how")),
    possible() && segments("alerts", t("alerts.choice"), choices, wanted() ? "on" : "off", choose),
    h("p.hint", { role: "status" }, t(!possible() ? "alerts.cannot" : refused ? "alerts.blocked" : "alerts.limit")),
  ]);
}
