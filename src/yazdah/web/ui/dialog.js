import { h, patch } from "../core/dom.js";
import { t } from "../core/text.js";
import { button, iconButton } from "./controls.js";

/**
 * Opens a dialog in place of any other. Returns a function that draws it again.
 * @param {string} titleKey @param {(close: () => void) => Child} content
 */
export function openDialog(titleKey, content) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-labelledby": titleKey }));
  const close = () => dialog.close();
  const draw = () =>
    patch(
      dialog,
      h(
        "div.dialog-head",
        {},
        h("h2", { id: titleKey }, t(titleKey)),
        iconButton("close", t("common.close"), close),
      ),
      h("div.dialog-body.stack", { tabindex: 0, role: "group", "aria-labelledby": titleKey }, content(close)),
    );
  dialog.onclose = () => dialog.remove();
  dialog.onclick = (event) => void (event.target === dialog && close());
  // The second half of the double tap that opened it must not answer it.
  let begun = false;
  const guard = (/** @type {MouseEvent} */ event) => {
    begun ||= event.detail < 2;
    if (begun) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  dialog.addEventListener("click", guard, { capture: true });
  dialog.addEventListener("input", () => (begun = true));
  draw();
  document.body.appendChild(dialog).showModal();
  return draw;
}

/** Asks before a step that matters. Its title is also its button. @param {string} titleKey @param {string} text @param {() => void} proceed */
export function confirmStep(titleKey, text, proceed) {
  openDialog(titleKey, (close) => [
    h("p", {}, text),
    h(
      "div.pairs",
      {},
      button(t("common.not_now"), close),
      button(t(titleKey), () => [close(), proceed()], { class: "primary" }),
    ),
  ]);
}

/** @param {string[]} titleKeys */
export function closeDialogs(...titleKeys) {
  for (const key of titleKeys) document.getElementById(key)?.closest("dialog")?.close();
}
