import { errorText, Refusal } from "./api.js";
import { h } from "./dom.js";

const NOTICE_MS = 4500;
const SPOKEN_KEPT = 12;

/** Shows a line for a few seconds. @param {string} text */
export function notify(text) {
  const notice = h("p.notice", {}, text);
  document.getElementById("notices")?.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  const log = document.getElementById("spoken");
  if (!text || !log) return;
  log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/** A screen reader could otherwise read it again to whoever is handed the device. */
export const forgetAnnounced = () => document.getElementById("spoken")?.replaceChildren();

/**
 * Does what `control` was pressed for. While that waits, only this control is busy, so a double tap acts once.
 * @param {Element} control @param {() => unknown} work
 */
export async function attempt(control, work) {
  if (control.hasAttribute("data-busy")) return;
  control.toggleAttribute("data-busy", true);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(errorText(error));
  } finally {
    control.removeAttribute("data-busy");
  }
}
