// Buttons and fields that every screen shares.

import { icon } from "../art/icons.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { changeSettings, settings } from "../core/settings.js";
import { t } from "../core/text.js";

/** @import { IconName } from "../art/icons.js" */
/** @typedef {string | (() => unknown)} Action An address, or what to do. */

/** @param {() => unknown} work */
const handler = (work) => (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(/** @type {Element} */ (event.currentTarget), work);
};

/** @param {Action} action @param {Record<string, any>} attributes @param {Child[]} content */
const control = (action, attributes, ...content) =>
  typeof action === "string"
    ? h("a.button", { href: action, ...attributes }, content)
    : h("button.button", { type: "button", onclick: handler(action), ...attributes }, content);

/** @param {string} label @param {Action} action @param {{icon?: IconName} & Record<string, any>} [attributes] */
export const button = (label, action, { icon: name, ...attributes } = {}) =>
  control(action, attributes, name && icon(name), h("span", {}, label));

/** @param {IconName} name @param {string} label @param {Action} action @param {Record<string, any>} [attributes] */
export const iconButton = (name, label, action, attributes = {}) =>
  control(
    action,
    { class: "round", "aria-label": label, title: label, "data-key": name, ...attributes },
    icon(name),
  );

/**
 * One of a few, side by side.
 * @template {string | number} T
 * @param {string} name @param {string} legend @param {[T, string][]} choices @param {T} chosen @param {(value: T) => void} choose
 * @param {boolean} [languages] Each value is the language of its label.
 */
export function segments(name, legend, choices, chosen, choose, languages = false) {
  const segment = (/** @type {[T, string]} */ [value, label]) =>
    h(
      "label",
      { lang: languages ? value : undefined },
      h("input", {
        type: "radio",
        name,
        value: String(value),
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", {}, label),
    );
  return h(
    "fieldset.field",
    { "data-key": name },
    h("legend", {}, legend),
    h("div.segments", {}, choices.map(segment)),
  );
}

/**
 * @param {Record<string, any>} attributes @param {[string, string][]} choices @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function dropdown(attributes, choices, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => choose(event.target.value);
  return h(
    "select",
    { ...attributes, value: chosen, onchange },
    choices.map(([value, label]) => h("option", { value }, label)),
  );
}

export function nameField() {
  const input = h("input", {
    name: "name",
    dir: "auto",
    required: true,
    pattern: ".*\\S.*",
    maxlength: catalogue.name_length,
    autocomplete: "nickname",
    value: settings.name,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
      changeSettings({ name: event.target.value }),
    oninvalid: (/** @type {Event} */ event) => complain(event, t("name.needed")),
  });
  return h("label.field", { "data-key": "name" }, h("span", {}, t("name.label")), input);
}

/** Says what is wrong with a field in the page's language rather than the browser's. @param {Event} event @param {string} text */
export function complain(event, text) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  input.closest("details")?.setAttribute("open", "");
  input.setCustomValidity(text);
  input.addEventListener("input", () => input.setCustomValidity(""), { once: true });
}

/** @param {() => unknown} submit @param {Child[]} content */
export const form = (submit, ...content) => h("form.stack", { onsubmit: handler(submit) }, content);

/** Text to take elsewhere, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text, dir = "ltr") {
  async function copy(/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) {
    const box = /** @type {HTMLElement} */ (currentTarget.parentElement);
    getSelection()?.selectAllChildren(box.children[0]);
    // Plain HTTP has no clipboard API. Should both ways fail, the text is left selected.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    box.children[2].textContent = copied ? t("common.copied") : "";
  }
  const copier = h("button.button", { type: "button", onclick: copy }, icon("copy"), label);
  return h(
    "div.copyable",
    {},
    h("code", { dir }, text),
    copier,
    h("span.hint", { role: "status", "data-own": true }),
  );
}
