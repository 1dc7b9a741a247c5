// What someone sees whom the server does not let in.

import { barred, enter, hadWrongLink, secretIn } from "../core/admission.js";
import { errorText } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { normalised, t } from "../core/text.js";
import { form } from "./controls.js";
import { panel, warning } from "./layout.js";

let pasted = "";

async function enterWithLink() {
  const link = normalised(pasted);
  if (!(await enter(secretIn(link) ?? link.trim()))) return redraw();
  // An invitation or a device link leads on to where it would have.
  const address = link.match(/\/(t\/\w+|me)#\S+/)?.[0];
  if (address) history.replaceState(null, "", address);
  location.reload();
}

/** An app on the home screen has no address bar, and may not share the browser's cookies; hence the field. */
export function closedPanel() {
  const input = h("input", {
    name: "link",
    dir: "ltr",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    value: pasted,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (pasted = target.value),
  });
  return panel(
    t("closed.title"),
    h("p", {}, errorText("closed")),
    form(
      enterWithLink,
      h("label.field", {}, h("span", {}, t("closed.paste")), input),
      hadWrongLink() && warning(t("closed.wrong")),
      h("button.button.primary", {}, t("closed.enter")),
    ),
  );
}

export const barNotice = () => (barred() === "closed" ? closedPanel() : barred() && warning(errorText(barred())));
