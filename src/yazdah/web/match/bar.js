// The bar above a match, and the dialogs behind its buttons.

import { icon } from "../art/icons.js";
import { gameInfo, modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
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

/** @import { Session } from "../tables/remote.js" */

const HURRY_SECONDS = 10;

/** @param {State} state */
export function openRules(state) {
  const game = gameInfo(state.game);
  openDialog("home.rules", () => [
    game && panel(t("setup.house_rules"), houseRules(game, state)),
    modules[state.game].rules(state.options),
  ]);
}

/** @param {Session} session @param {State} state */
function openMenu(session, state) {
  openDialog("table.menu", () =>
    h(
      "div.menu",
      {},
      button(t("home.rules"), () => openRules(state), { icon: "book" }),
      button(t("settings.title"), openPreferences, { icon: "settings" }),
      button(t("invite.watch"), () => openWatchLink(state.table), { icon: "share" }),
      state.seat !== null && button(t("invite.private"), () => openPrivateLink(session), { icon: "phone" }),
      button(t("deal.title"), () => openDealCheck(state), { icon: "shield" }),
      state.rounds.length > 0 && recordButton(state),
      button(t("common.home"), "/", { icon: "home" }),
    ),
  );
}

/** @param {State} state @param {Beat} beat */
function openHistory(state, beat) {
  // The server may be rounds ahead of what has been shown.
  const shown = state.rounds.slice(0, beat.round - 1);
  openDialog("table.moves", () => [
    modules[state.game].history(state, beat),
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

/** @param {Session} session @param {State} state @param {Beat} beat @param {boolean} live */
export function matchBar(session, state, beat, live) {
  const company = state.seat !== null && state.seats.filter(({ bot }) => !bot).length > 1;
  const [where, detail] = beat.caption;
  return h(
    "header.bar",
    {},
    iconButton("menu", t("table.menu"), () => openMenu(session, state)),
    h(
      "div.caption",
      {},
      heading(t(`${state.game}.title`), state.seat === null && ` — ${t("table.watching")}`),
      h("p", {}, h("span", {}, where), detail && h("b", {}, detail)),
    ),
    state.time_left !== null && clock(session.deadline),
    company && iconButton("smile", t("table.react"), () => openReactions(session)),
    !company && live && iconButton("question", t("review.hint"), () => session.send({ type: "hint" })),
    iconButton("list", t("table.moves"), () => openHistory(state, beat)),
  );
}
