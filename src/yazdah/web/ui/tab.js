// The browser tab's title and icon, which call the player back from elsewhere.

import { addressOf } from "../core/release.js";
import { t } from "../core/text.js";
import { raiseAlert, withdrawAlert } from "./alerts.js";
import { playSound } from "./sound.js";

let title = "";
let call = "";

function update() {
  const calling = call && document.hidden;
  document.title = calling ? `● ${call}` : [title, t("app.name")].filter(Boolean).join(" · ");
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  const image = addressOf(`web/img/${calling ? "logo-turn" : "logo"}.svg`);
  if (link.href !== image) link.href = image;
  if (!calling) withdrawAlert();
}

/** @param {string} newTitle @param {string} [newCall] Why the player is needed, if they are. */
export function nameTab(newTitle, newCall = "") {
  if (newCall && !call && document.hidden) {
    playSound("turn");
    raiseAlert(newCall, newTitle);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  }
  [title, call] = [newTitle, newCall];
  update();
}

document.addEventListener("visibilitychange", () => call && update());
