// The bar above a match, and the dialogs behind its buttons.

import { icon } from "../art/icons.js";
import { gameInfo, modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { digits, t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { heading, panel } from "../ui/layout.js";
import { duration, houseRules } from "../ui/options.js";
import { openPreferences } from "../ui/preferences.js";
import { openDealCheck, recordButton } from "./deal.js";
import { openPrivateLink, openWatchLink } from "./invite.js";
import { openReactions } from "./reactions.js";
import { scoreSheet } from "./result.js";

const HURRY_SECONDS = 10;

/** @param {State} state */
export function openRules(state) {
  const game = gameInfo(state.game);
  openDialog("home.rules", () => [
    game && panel(t("setup.house_rules"), houseRules(game, state)),
    modules[state.game].rules?.(state.options),
  ]);
}

/** @param {Table} table @param {State} state */
function openMenu(table, state) {
  openDialog("table.menu", () =>
    h(
      "div.menu",
      {},
      button(t("home.rules"), () => openRules(state), { icon: "book" }),
      button(t("settings.title"), openPreferences, { icon: "settings" }),
      button(t("invite.watch"), () => openWatchLink(table), { icon: "share" }),
      state.seat !== null && button(t("invite.private"), () => openPrivateLink(table), { icon: "phone" }),
      button(t("deal.title"), () => openDealCheck(table, state), { icon: "shield" }),
      state.rounds.length > 0 && recordButton(table, state),
      button(t("common.home"), link("home"), { icon: "home" }),
    ),
  );
}

/** @param {State} state @param {Beat} beat */
function openHistory(state, beat) {
  // The server may be rounds ahead of what has been shown.
  const shown = state.rounds.slice(0, beat.round - 1);
  openDialog("table.moves", () => [
    modules[state.game].history?.(state, beat),
    shown.length > 0 && scoreSheet(state, shown),
  ]);
}

/** @param {number} deadline */
function clock(deadline) {
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const time =
    left > 3600
      ? duration(3600 * Math.round(left / 3600))
      : `${digits(Math.floor(left / 60))}:${digits(100 + (left % 60)).slice(1)}`;
  return h(
    "span.chip.clock",
    { role: "timer", "aria-label": t("setup.clock"), class: left <= HURRY_SECONDS && "urgent" },
    icon("clock"),
    time,
  );
}

/** @param {Table} table @param {State} state @param {Beat} beat @param {boolean} live */
export function matchBar(table, state, beat, live) {
  const company = state.seat !== null && state.seats.filter(({ bot }) => !bot).length > 1;
  const hints = !company && live && modules[state.game].review;
  const [where, detail] = beat.caption;
  return h(
    "header.bar",
    {},
    iconButton("menu", t("table.menu"), () => openMenu(table, state)),
    h(
      "div.caption",
      {},
      heading(t(`${state.game}.title`), state.seat === null && ` — ${t("table.watching")}`),
      h("p", {}, h("span", {}, where), detail && h("b", {}, detail)),
    ),
    state.time_left !== null && clock(table.deadline),
    company && iconButton("smile", t("table.react"), () => openReactions(table)),
    hints && iconButton("question", t("review.hint"), () => table.hint()),
    iconButton("list", t("table.moves"), () => openHistory(state, beat)),
  );
}
