// The bar above a match, and the dialogs behind its buttons.

import { icon } from "../art/icons.js";
import { about } from "../board/names.js";
import { reportableAt } from "../chat/reportable.js";
import { gameInfo, modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { digits, t } from "../core/text.js";
import { askForHint, ratedNote } from "../ratings/stakes.js";
import { openAlerts } from "../ui/alerts.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { heading, panel } from "../ui/layout.js";
import { duration, houseRules } from "../ui/options.js";
import { openPreferences } from "../ui/preferences.js";
import { reportButton } from "../ui/report.js";
import { leaveButton, linkNotes, relinkButtons, resignButton } from "./absence.js";
import { dealButton, recordButton } from "./deal.js";
import { openPrivateLink, openWatchLink } from "./invite.js";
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
  openDialog("table.menu", () => [
    h(
      "div.menu",
      {},
      button(t("home.rules"), () => openRules(state), { icon: "book" }),
      button(t("settings.title"), openPreferences, { icon: "settings" }),
      !table.here && [
        state.seat !== null && button(t("alerts.title"), openAlerts, { icon: "clock" }),
        button(t("invite.watch"), () => openWatchLink(table), { icon: "share" }),
        state.seat !== null && button(t("invite.private"), () => openPrivateLink(table), { icon: "phone" }),
      ],
      relinkButtons(table, state),
      dealButton(table, state),
      state.rounds.length > 0 && recordButton(table, state),
      reportButton(reportableAt(table)),
      button(t("common.home"), link("home"), { icon: "home" }),
      !table.here && leaveButton(table, state),
      resignButton(table, state),
    ),
    state.seat !== null && state.status === "playing" && ratedNote(state),
    table.here?.note(),
    linkNotes(state).map((note) => h("p.hint", {}, note)),
  ]);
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

/** The player's own clock, or else the one that runs out first. @param {Table} table @param {State} state */
function clock({ heardAt, connection }, state) {
  const times = state.seats.map(({ time_left }) => time_left ?? Infinity);
  const own = state.seat !== null && times[state.seat] < Infinity;
  const seat = (own ? state.seat : null) ?? times.indexOf(Math.min(...times));
  // The server may not be counting the time for which it cannot be reached.
  if (times[seat] === Infinity || connection !== "online") return null;
  const left = Math.max(0, Math.ceil(times[seat] - (performance.now() - heardAt) / 1000));
  const label = about("table.clock", state, seat);
  const time =
    left > 3600
      ? duration(3600 * Math.round(left / 3600))
      : `${digits(Math.floor(left / 60))}:${digits(100 + (left % 60)).slice(1)}`;
  return h(
    "span.chip.clock",
    {
      role: "timer",
      "aria-label": label,
      title: label,
      class: own ? left <= HURRY_SECONDS && "urgent" : "theirs",
    },
    icon("clock"),
    time,
  );
}

/** @param {Table} table @param {State} state @param {Beat} beat @param {boolean} live @param {Child} chatButton */
export function matchBar(table, state, beat, live, chatButton) {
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
      heading(t(`${state.game}.title`), state.seat === null && !table.here && ` — ${t("table.watching")}`),
      h("p", {}, h("span", {}, where), detail && h("b", {}, detail)),
      clock(table, state),
    ),
    chatButton,
    hints && iconButton("question", t("review.hint"), () => askForHint(table, state)),
    iconButton("list", t("table.moves"), () => openHistory(state, beat)),
  );
}
