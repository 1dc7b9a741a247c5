// The fields for what else is known of a position. Each may be left alone.

import { h, range } from "../../core/dom.js";
import { digits, t } from "../../core/text.js";
import { rulesFields } from "../../setup/house.js";
import { dropdown, segments } from "../../ui/controls.js";
import { panel } from "../../ui/layout.js";
import { rememberedRules, rememberRules } from "../setup.js";
import { sidesIn, whoIs } from "./question.js";

/** @import { Setup } from "../../core/setups.js" */

/**
 * @param {GameInfo} game @param {AdvicePart} part @param {Question} question It is changed in place.
 * @param {Record<string, string>} typed As for HouseRules. @param {() => void} changed
 */
export function detailFields(game, part, question, typed, changed) {
  const { rules, options, players, given } = question;
  const sides = sidesIn(game, question);
  const house = Object.entries(options).filter(([name, value]) => value !== game.presets[rules][name]);
  const setup = { ...rememberedRules(game), rules, players, house: Object.fromEntries(house) };

  /** @param {Partial<Setup>} changes */
  function changeRules(changes) {
    Object.assign(setup, changes);
    // Drawing the fields works out the options.
    rulesFields(game, setup, typed, changeRules);
    Object.assign(question, { rules: setup.rules, options: setup.options, players: setup.players });
    rememberRules(game, setup);
    changed();
  }

  /** @param {string} name @param {string[] | null} value */
  function set(name, value) {
    if (value) given[name] = value;
    else delete given[name];
    changed();
  }

  /** @param {DetailField} field */
  function fieldFor({ name, label, choices, bySide }) {
    /** @type {[string, string][]} */
    const known = choices.map(([value, words]) => [String(value), words]);
    /** @param {string} words @param {number} place */
    function row(words, place) {
      /** @param {string} value */
      const withValue = (value) =>
        range(bySide ? sides : 1).map((side) => (side === place ? value : (given[name]?.[side] ?? "0")));
      const select = dropdown(
        { name: bySide ? `${name}-${place}` : name },
        [["", t("advice.unknown")], ...known],
        given[name]?.[place] ?? "",
        (value) => set(name, value ? withValue(value) : null),
      );
      return h("label.option", { "data-key": `${name}-${place}` }, h("span", {}, words), select);
    }
    return bySide
      ? range(sides).map((side) => row(t("advice.of", { what: label, who: whoIs(side, sides) }), side))
      : row(label, 0);
  }

  const piles = h("input", {
    name: "piles",
    type: "checkbox",
    role: "switch",
    checked: Boolean(given.pile0),
    onchange: () => set("pile0", given.pile0 ? null : []),
  });
  return [
    panel(
      t("advice.details"),
      game.seats.length > 1 &&
        segments(
          "players",
          t("setup.players"),
          game.seats.map((count) => [count, digits(count)]),
          players,
          (players) => changeRules({ players }),
        ),
      players > 2 && h("p.hint", {}, t("advice.order")),
      h(
        "div.options",
        {},
        part.piles && h("label.option", { "data-key": "piles" }, h("span", {}, t("advice.piles")), piles),
        part.fields(question).map(fieldFor),
      ),
    ),
    panel(t("setup.rules"), rulesFields(game, setup, typed, changeRules)),
  ];
}
