import { h, patch } from "../core/dom.js";
import { t } from "../core/text.js";
import { iconButton } from "./controls.js";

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
  draw();
  document.body.appendChild(dialog).showModal();
  return draw;
}
