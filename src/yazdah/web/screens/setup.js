// The form that opens a table.

import { levelName } from "../board/names.js";
import { catalogue } from "../core/catalogue.js";
import { h, range } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { openTable, rememberedSetup, rememberSetup, rulesName } from "../core/setups.js";
import { digits, t } from "../core/text.js";
import { dropdown, form, nameField, segments } from "../ui/controls.js";
import { drawPage, panel } from "../ui/layout.js";
import { duration, optionFields } from "../ui/options.js";
import { nameTab } from "../ui/tab.js";

/** @import { Setup } from "../core/setups.js" */

const CLOCKS = [0, 30, 60, 120, 300, 86400];

/** @param {GameInfo} game @param {Setup} setup @param {(changes: Partial<Setup>) => void} change */
export const presetField = (game, setup, change) =>
  segments(
    "rules",
    t("setup.preset"),
    Object.keys(game.presets).map((name) => [name, t(`preset.${name}`)]),
    setup.rules,
    (rules) => change({ rules, options: game.presets[rules] }),
  );

/** @param {HTMLElement} root @param {GameInfo} game @param {boolean} withFriends @returns {PageScreen} */
export function setupScreen(root, game, withFriends) {
  const setup = rememberedSetup(game);
  /** @type {string[]} */
  const occupants = range(Math.max(...game.seats) - 1).map(() => (withFriends ? "human" : setup.bot));
  const others = () => occupants.slice(0, setup.players - 1);

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    rememberSetup(game, Object.assign(setup, changes));
    draw();
    // Drawing has put each field back to its last good value.
    for (const field of root.querySelectorAll("input")) field.setCustomValidity("");
  }

  /** @param {string} occupant @param {number} index */
  function seatField(occupant, index) {
    /** @type {[string, string][]} */
    const bots = catalogue.bots.map((level) => [level, levelName(level)]);
    const choose = (/** @type {string} */ value) => {
      occupants[index] = value;
      change(value === "human" ? {} : { bot: value });
    };
    return h(
      "label.option",
      {},
      h("span", {}, t("setup.seat", { n: index + 2 })),
      dropdown({ name: `seat-${index + 1}` }, [["human", t("setup.friend")], ...bots], occupant, choose),
    );
  }

  function draw() {
    const company = others().includes("human");
    const title = t(`${game.name}.title`);
    const clock = dropdown(
      { name: "clock" },
      CLOCKS.map((seconds) => [String(seconds), duration(seconds)]),
      String(setup.clock),
      (value) => change({ clock: Number(value) }),
    );
    nameTab(title);
    drawPage(
      root,
      title,
      form(
        () => attempt(() => openTable(game, setup, others())),
        panel(
          t("setup.who"),
          company && nameField(),
          game.seats.length > 1 &&
            segments(
              "players",
              t("setup.players"),
              game.seats.map((count) => [count, digits(count)]),
              setup.players,
              (players) => change({ players }),
            ),
          h(
            "div.options",
            {},
            others().map(seatField),
            company && h("label.option", { "data-key": "clock" }, h("span", {}, t("setup.clock")), clock),
          ),
          company && setup.clock > 0 && h("p.hint", {}, t("setup.clock_hint")),
        ),
        panel(
          t("setup.rules"),
          presetField(game, setup, change),
          h("p.hint", {}, `${rulesName(game, setup)}: ${t(`${game.name}.preset.${setup.rules}`)}`),
          h(
            "details",
            {},
            h("summary", {}, t("setup.house_rules")),
            h(
              "div.options",
              {},
              optionFields(game, setup, (options) => change({ options })),
            ),
          ),
        ),
        h("button.button.primary.sticky", {}, t(company ? "setup.invite" : "setup.start")),
      ),
    );
  }

  return { draw };
}
