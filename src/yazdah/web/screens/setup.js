// The form that opens a table.

import { levelChoices } from "../board/names.js";
import { h, range } from "../core/dom.js";
import { rememberedSetup, rememberSetup, rulesName } from "../core/setups.js";
import { digits, t, textOr } from "../core/text.js";
import { createTable } from "../tables/index.js";
import { dropdown, form, nameField, segments } from "../ui/controls.js";
import { drawPage, panel } from "../ui/layout.js";
import { duration, optionFields, presetField } from "../ui/options.js";
import { nameTab } from "../ui/tab.js";

/** @import { Setup } from "../core/setups.js" */

const CLOCKS = [0, 30, 60, 120, 300, 86400];

/** @type {OpenScreen} */
export default function setupScreen(root, { route, game }) {
  const setup = rememberedSetup(game);
  /** @type {string[]} */
  const occupants = range(Math.max(...game.seats) - 1).map(() => (route === "friends" ? "human" : setup.bot));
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
    const bots = levelChoices(game);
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
    const gist = textOr(`${game.name}.preset.${setup.rules}`, "");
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
        () => createTable(game, setup, others()),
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
          h("p.hint", {}, rulesName(game, setup), gist && `: ${gist}`),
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
