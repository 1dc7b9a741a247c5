// The keyboard at the table. Tab, Enter and Space come with the buttons themselves.

import { all } from "../core/dom.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let pointing = true;

addEventListener("pointerdown", () => (pointing = true), true);
addEventListener("keydown", () => (pointing = false), true);

/** Arrow keys move among the buttons of a `data-arrows` row. @param {KeyboardEvent} event */
export function moveFocus(event) {
  const row = event.target instanceof Element && event.target.closest("[data-arrows]");
  if (!row || !(event.key in STEPS)) return;
  const buttons = all("button", row);
  const index = buttons.findIndex((button) => button === event.target);
  buttons.at((index + STEPS[event.key]) % buttons.length)?.focus();
  event.preventDefault();
}

/** @param {Element} root */
const firstControl = (root) => all("[data-first]", root).find((control) => !control.closest("[inert]"));

/** Puts the focus on the table itself, where a second press of the same key does no harm. @param {HTMLElement} root */
export function restFocus(root) {
  if (!pointing) root.focus({ preventScroll: true });
}

/** From there, Enter, Space or an arrow goes to the `data-first` control. @param {KeyboardEvent} event @param {HTMLElement} root */
export function wakeFocus(event, root) {
  const pressing = event.key === "Enter" || event.key === " ";
  // A key that is held down must not press one control after another.
  if (pressing && event.repeat) return event.preventDefault();
  if (event.target !== root || !(pressing || event.key in STEPS)) return;
  event.preventDefault();
  firstControl(root)?.focus({ preventScroll: true });
}

/** Gives lost focus to the first `data-first` control, so that play goes on without tabbing back. @param {HTMLElement} root */
export function keepFocus(root) {
  const focused = document.activeElement;
  const lost = focused === document.body || focused?.closest("[inert]") || focused?.matches("h1");
  if (lost && !pointing) firstControl(root)?.focus({ preventScroll: true });
}
