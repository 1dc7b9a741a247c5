// The form that opens a table.

import { levelChoices } from "../board/names.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { canRunEngine, isServerAway } from "../core/offline.js";
import { release } from "../core/release.js";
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
export default function setupScreen(root, { route, game, rest }) {
  const setup = rememberedSetup(game);
  const mayShare = release.games[game.name].engine && canRunEngine();
  const shares = rest === "here" || (route === "friends" && mayShare && isServerAway());
  // What only this visit needs is kept in the tab's history, which a reload spares.
  /**
   * @type {{friends: boolean[], typed: Record<string, string>, names?: string[]}} With `names`, all share this device.
   */
  const draft = history.state?.draft ?? {
    friends: setup.levels.map(() => route === "friends" || shares),
    typed: {},
    names: shares ? [] : undefined,
  };
  const nameAt = (/** @type {number} */ index) => draft.names?.[index]?.trim() || t("setup.seat", { n: index + 2 });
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
    /** @type {[string, string][]} */
    const people = [];
    if (release.server) people.push(["human", t("setup.friend")]);
    if (mayShare) people.push(["here", t("setup.here")]);
    const choose = (/** @type {string} */ bot) => {
      const isPerson = (draft.friends[index] = people.some(([kind]) => kind === bot));
      if (isPerson) draft.names = bot === "here" ? (draft.names ?? []) : undefined;
      change(isPerson ? {} : { bot, levels: setup.levels.map((level, seat) => (seat === index ? bot : level)) });
    };
    const [label, names] = [t("setup.seat", { n: index + 2 }), occupant === "human" && draft.names];
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => names && [(names[index] = target.value), change({})];
    const field = {
      name: `name-${index + 1}`,
      value: names ? (names[index] ?? "") : "",
      maxlength: catalogue.name_length,
    };
    return [
      h(
        "label.option",
        { "data-key": `seat-${index}` },
        h("span", {}, label),
        dropdown({ name: `seat-${index + 1}` }, [...people, ...levelChoices(game)], names ? "here" : occupant, choose),
      ),
      names &&
        h(
          "label.option",
          { "data-key": field.name },
          h("span", {}, t("setup.name_of", { seat: label })),
          h("input", { ...field, type: "text", dir: "auto", autocomplete: "off", oninput }),
        ),
    ];
  }

  function draw() {
    const company = others().includes("human");
    const names = company && draft.names ? setup.levels.map((_, index) => nameAt(index)) : undefined;
    const invites = company && !names;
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
        () => pointOutMistyped(root) || createTable(game, setup, others(), names),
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
            invites && h("label.option", { "data-key": "clock" }, h("span", {}, t("setup.clock")), clock),
          ),
          invites && setup.clock > 0 && h("p.hint", {}, t("setup.clock_hint")),
        ),
        panel(t("setup.rules"), rulesFields(game, setup, draft.typed, change)),
        game.rated &&
          ratedNote({ unrated: names ? "device" : hasUsualRules(game, setup.options) ? null : "house_rules" }),
        h("button.button.primary.sticky", {}, t(invites ? "setup.invite" : "setup.start")),
      ),
    );
  }

  return { draw };
}
