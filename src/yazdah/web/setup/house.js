// The fields that set house rules. Each keeps what it was given, or says why that cannot be played.

import { modules } from "../core/catalogue.js";
import { all, h } from "../core/dom.js";
import { rulesName } from "../core/setups.js";
import { digits, parseDigits, t, textOr } from "../core/text.js";
import { button, dropdown } from "../ui/controls.js";
import { labelOf, needsOf, optionsFor, optionsUnder, plainLabel, presetField, wordsFor } from "../ui/options.js";

/** @import { Setup } from "../core/setups.js" */

/** @param {OptionInfo} option @param {string} typed */
function numberFor({ min = 0, max = Infinity }, typed) {
  const number = parseDigits(typed);
  return number >= min && number <= max ? number : null;
}

/** Goes to the first number that cannot be played, and returns whether there is one. @param {HTMLElement} root */
export function pointOutMistyped(root) {
  const [field] = all("[aria-invalid=true]", root);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  field?.scrollIntoView({ block: "center" });
  return Boolean(field);
}

class HouseRules {
  /**
   * @param {GameInfo} game @param {Setup} setup
   * @param {Record<string, string>} typed The number fields that are unfinished or wrong. It is changed in place.
   * @param {(changes: Partial<Setup>) => void} change
   */
  constructor(game, setup, typed, change) {
    this.game = game;
    this.setup = setup;
    this.typed = typed;
    this.change = change;
    // A number counts while it is typed, but is only kept when done: 600 begins as a good 60.
    this.chosen = { ...setup.house };
    for (const option of game.options) {
      const number = numberFor(option, typed[option.name] ?? "");
      if (number !== null) this.chosen[option.name] = number;
    }
    this.options = optionsUnder(game, setup.rules, this.chosen);
  }

  /** @param {string} name @param {Options[string]} value */
  set(name, value) {
    const house = { ...this.setup.house, [name]: value };
    if (value === this.game.presets[this.setup.rules][name]) delete house[name];
    delete this.typed[name];
    this.change({ house });
  }

  /** @param {OptionInfo} option @returns {[HTMLElement, string?]} The control, and a remark on it. */
  control(option) {
    const { game, options, typed } = this;
    const { name, type, choices = [], min, max } = option;
    const value = options[name];
    if (type === "choice") {
      /** @type {[string, string][]} */
      const worded = choices.map((choice) => [choice, wordsFor(game, option, choice)]);
      return [dropdown({ name }, worded, String(value), (choice) => this.set(name, choice))];
    }
    if (type === "bool") {
      const need = needsOf(game, options).find(({ needed }) => needed === name);
      const needy = game.options.find((other) => other.name === need?.option);
      const onchange = () => this.set(name, !value);
      return [
        h("input", { name, type: "checkbox", role: "switch", checked: value, disabled: !!need, onchange }),
        needy && t("setup.needed_by", { choice: wordsFor(game, needy, options[needy.name]) }),
      ];
    }
    const wrong = name in typed && numberFor(option, typed[name]) === null;
    // A field of type number would refuse Persian digits.
    const field = h("input.number", {
      name,
      inputmode: "numeric",
      "aria-invalid": wrong,
      value: typed[name] ?? digits(Number(value)),
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        typed[name] = target.value;
        this.change({});
      },
      onchange: () => wrong || this.set(name, value),
    });
    return [field, wrong ? t("setup.range", { min, max }) : undefined];
  }

  fields() {
    return optionsFor(this.game, this.setup.players).map((option) => {
      const [control, remark] = this.control(option);
      const id = `remark-${option.name}`;
      control.setAttribute("aria-describedby", id);
      return h(
        "div",
        { "data-key": option.name },
        h("label.option", {}, h("span", {}, labelOf(this.game, option)), control),
        h("p.hint.remark", { id, "aria-live": "polite" }, remark),
      );
    });
  }

  /** What the player has set, in sight even while the fields are folded away. */
  summary() {
    const { game, chosen, typed } = this;
    const line = (/** @type {OptionInfo} */ option) => {
      const players = modules[game.name].onlyWith?.[option.name] ?? this.setup.players;
      const idle = players !== this.setup.players && h("p.hint", {}, t("setup.only_with", { n: players }));
      const words = wordsFor(game, option, this.options[option.name]);
      return h("div", {}, h("dt", {}, plainLabel(game, option), idle), h("dd", {}, words));
    };
    const clear = () => {
      for (const name in typed) delete typed[name];
      this.change({ house: {} });
    };
    const lines = game.options.filter(({ name }) => name in chosen).map(line);
    return (
      lines.length > 0 &&
      h(
        "div.house-rules",
        {},
        h("p.hint", {}, t("setup.kept")),
        h("dl.facts", {}, lines),
        button(t("setup.drop"), clear, { class: "quiet", icon: "close" }),
      )
    );
  }
}

/**
 * The choice of a preset, with the house rules folded under it. It brings `setup.options` up to date.
 * @param {GameInfo} game @param {Setup} setup @param {Record<string, string>} typed As for HouseRules.
 * @param {(changes: Partial<Setup>) => void} change
 */
export function rulesFields(game, setup, typed, change) {
  const house = new HouseRules(game, setup, typed, change);
  const gist = textOr(`${game.name}.preset.${setup.rules}`, "");
  setup.options = house.options;
  return [
    presetField(game, setup, change),
    h("p.hint", {}, rulesName(game, setup), gist && `: ${gist}`),
    h(
      "details",
      {},
      h("summary", {}, t("setup.house_rules")),
      h("div.house-fields.options", {}, house.fields()),
    ),
    house.summary(),
  ];
}
