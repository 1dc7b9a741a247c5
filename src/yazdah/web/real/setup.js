// The form that begins a match with real cards. Nothing in it needs typing.

import { randomHex } from "../core/api.js";
import { catalogue, modules } from "../core/catalogue.js";
import { h, range } from "../core/dom.js";
import { rememberedSetup } from "../core/setups.js";
import { load, save } from "../core/storage.js";
import { digits, parseDigits, t } from "../core/text.js";
import { pointOutMistyped, rulesFields } from "../setup/house.js";
import { dropdown, form, segments } from "../ui/controls.js";
import { panel } from "../ui/layout.js";
import { playerName, sideCount, sideLabels } from "./sides.js";

/** @import { Setup } from "../core/setups.js" */
/** @typedef {{target: HTMLInputElement}} Typing */

/** The rules last used with real cards, or else those last used on the screen. @param {GameInfo} game */
export const rememberedRules = (game) => rememberedSetup(game, load(`real.setup.${game.name}`, undefined));

/** @param {GameInfo} game @param {Setup} setup */
export const rememberRules = (game, setup) => save(`real.setup.${game.name}`, setup);

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** What makes a match a new one. */
export const freshMatch = () => ({ id: randomHex().slice(0, 12), date: today() });

/**
 * Returns a function that draws the form.
 * @param {GameInfo} game @param {() => void} draw @param {(match: RealMatch) => unknown} begin
 */
export function matchForm(game, draw, begin) {
  const setup = rememberedRules(game);
  /** @type {string[]} */
  const names = load("real.names", []);
  // What only this visit needs is kept in the tab's history, which a reload spares.
  /** @type {{typed: Record<string, string>, start: string[], dealer?: number}} */
  const draft = history.state?.realDraft ?? { typed: {}, start: [] };

  const seating = () => ({
    game: game.name,
    options: setup.options,
    players: range(setup.players).map((seat) => names[seat] ?? ""),
  });
  const dealer = () => Math.min(draft.dealer ?? Infinity, setup.players - 1);
  const highestStart = () => modules[game.name].highestStart?.(setup.options);
  const startOf = (/** @type {number} */ side) =>
    draft.start[side]?.trim() ? parseDigits(draft.start[side]) : 0;

  /** @param {Partial<Setup>} [changes] */
  function change(changes) {
    Object.assign(setup, changes);
    draw();
    rememberRules(game, setup);
    save("real.names", names);
    history.replaceState({ ...history.state, realDraft: draft }, "");
  }

  /** @param {string[]} texts @param {number} index */
  const typeInto =
    (texts, index) =>
    (/** @type {Typing} */ { target }) => {
      texts[index] = target.value;
      change();
    };

  /** @param {number} seat */
  const nameField = (seat) =>
    h("input", {
      name: `player-${seat}`,
      "data-key": seat,
      dir: names[seat] ? "auto" : undefined,
      maxlength: catalogue.name_length,
      autocomplete: "off",
      "aria-label": t("real.name_of", { n: seat + 1 }),
      placeholder: t("setup.seat", { n: seat + 1 }),
      value: names[seat] ?? "",
      oninput: typeInto(names, seat),
    });

  /** @param {string} label @param {number} side */
  function startField(label, side) {
    const max = highestStart() ?? 0;
    const wrong = !(startOf(side) <= max);
    const id = `remark-start-${side}`;
    const field = h("input.number", {
      name: `start-${side}`,
      inputmode: "numeric",
      autocomplete: "off",
      placeholder: digits(0),
      "aria-invalid": wrong,
      "aria-describedby": id,
      value: draft.start[side] ?? "",
      oninput: typeInto(draft.start, side),
    });
    return h(
      "div",
      { "data-key": side },
      h("label.option", {}, h("span", {}, label), field),
      h("p.hint.remark", { id, "aria-live": "polite" }, wrong && t("setup.range", { min: 0, max })),
    );
  }

  function submit() {
    if (pointOutMistyped(document.body)) return;
    const { realDraft: _, ...state } = history.state ?? {};
    history.replaceState(state, "");
    return begin({
      format: 1,
      ...freshMatch(),
      ...seating(),
      rules: setup.rules,
      leader: (dealer() + 1) % setup.players,
      start: range(sideCount(seating())).map(startOf),
    });
  }

  return () => {
    const rules = rulesFields(game, setup, draft.typed, change);
    const seats = range(setup.players);
    const labels = sideLabels(seating());
    const dealers = dropdown(
      { name: "dealer" },
      seats.map((seat) => [String(seat), playerName(seating(), seat)]),
      String(dealer()),
      (seat) => {
        draft.dealer = Number(seat);
        change();
      },
    );
    return form(
      submit,
      panel(
        t("setup.who"),
        game.seats.length > 1 &&
          segments(
            "players",
            t("setup.players"),
            game.seats.map((count) => [count, digits(count)]),
            setup.players,
            (players) => change({ players }),
          ),
        h("p.hint", {}, t("real.names"), labels.length < seats.length && ` ${t("real.partners")}`),
        h("div.pairs", {}, seats.map(nameField)),
        h("label.option", {}, h("span", {}, t("real.first_dealer")), dealers),
        highestStart() !== undefined &&
          h("details", {}, h("summary", {}, t("real.start")), h("div.options", {}, labels.map(startField))),
      ),
      panel(t("setup.rules"), rules),
      h("button.button.primary.sticky", {}, t("real.begin")),
    );
  };
}
