// The form that opens a table.

import { levelChoices } from "../board/names.js";
import { h } from "../core/dom.js";
import { hasUsualRules, opponentsOf, rememberedSetup, rememberSetup } from "../core/setups.js";
import { digits, t } from "../core/text.js";
import { ratedNote } from "../ratings/stakes.js";
import { pointOutMistyped, rulesFields } from "../setup/house.js";
import { createTable } from "../tables/index.js";
import { dropdown, form, nameField, segments } from "../ui/controls.js";
import { drawPage, panel } from "../ui/layout.js";
import { duration } from "../ui/options.js";
import { nameTab } from "../ui/tab.js";

/** @import { Setup } from "../core/setups.js" */

const CLOCKS = [0, 30, 60, 120, 300, 86400];

/** @type {OpenScreen} */
export default function setupScreen(root, { route, game }) {
  const setup = rememberedSetup(game);
  // What only this visit needs is kept in the tab's history, which a reload spares.
  /** @type {{friends: boolean[], typed: Record<string, string>}} */
  const draft = history.state?.draft ?? { friends: setup.levels.map(() => route === "friends"), typed: {} };
  const others = () => opponentsOf(setup).map((level, index) => (draft.friends[index] ? "human" : level));

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    Object.assign(setup, changes);
    draw();
    rememberSetup(game, setup);
    history.replaceState({ ...history.state, draft }, "");
  }

  /** @param {string} occupant @param {number} index */
  function seatField(occupant, index) {
    const bots = levelChoices(game);
    const choose = (/** @type {string} */ bot) => {
      draft.friends[index] = bot === "human";
      const levels = setup.levels.map((level, seat) => (seat === index ? bot : level));
      change(bot === "human" ? {} : { bot, levels });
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
        () => pointOutMistyped(root) || createTable(game, setup, others()),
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
        panel(t("setup.rules"), rulesFields(game, setup, draft.typed, change)),
        game.rated && ratedNote({ unrated: hasUsualRules(game, setup.options) ? null : "house_rules" }),
        h("button.button.primary.sticky", {}, t(company ? "setup.invite" : "setup.start")),
      ),
    );
  }

  return { draw };
}
