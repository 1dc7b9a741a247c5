// The waiting room.

import { icon } from "../art/icons.js";
import { hasTeams, levelChoices, plainName, seatName } from "../board/names.js";
import { presence } from "../board/seats.js";
import { reportableAt } from "../chat/reportable.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { digits, isolated, listOf, t } from "../core/text.js";
import { ratedNote } from "../ratings/stakes.js";
import { startsByItself } from "../tables/index.js";
import { button, dropdown, form, nameField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { panel, warning } from "../ui/layout.js";
import { houseRules } from "../ui/options.js";
import { reportButton } from "../ui/report.js";
import { awaySeats, leaveButton, openAwayChoice, relinkButtons } from "./absence.js";
import { openRules } from "./bar.js";
import { invitation, openPrivateLink } from "./invite.js";

/** @param {Seat} seat */
const isFree = ({ name, bot }) => name === null && !bot;

/** @param {State} state */
const hostOf = (state) => (startsByItself(state) ? null : state.host);

/** The host's choices for one seat. @param {Table} table @param {State} state @param {number} seat */
function openSeatMenu(table, state, seat) {
  const occupant = state.seats[seat];
  openDialog("lobby.change", (close) => {
    const swap = (/** @type {number} */ other) =>
      button(
        t("lobby.swap", { n: other + 1, name: seatName(state, other) }),
        () => [table.swapSeats(seat, other), close()],
        { icon: "sort" },
      );
    const bots = dropdown(
      { name: "bot" },
      [["", t("lobby.choose")], ...levelChoices(gameInfo(state.game))],
      "",
      (bot) => bot && [table.fillSeat(seat, bot), close()],
    );
    return [
      h("p", {}, h("b", {}, `${t("setup.seat", { n: seat + 1 })}: ${seatName(state, seat)}`)),
      occupant.name === null && h("label.option", {}, h("span", {}, t("lobby.fill")), bots),
      h(
        "div.menu",
        {},
        state.seats.map((_, other) => other !== seat && swap(other)),
        !isFree(occupant) &&
          seat !== state.seat &&
          button(t("lobby.free"), () => [table.freeSeat(seat), close()], { icon: "close" }),
      ),
    ];
  });
}

/** @param {Table} table @param {State} state @param {number} seat */
function seatRow(table, state, seat) {
  const free = isFree(state.seats[seat]);
  const { label, symbol } = presence(state.seats[seat]);
  const notes = [
    !free && label,
    seat === hostOf(state) && t("lobby.host"),
    hasTeams(state) && t("lobby.team", { n: state.sides[seat] + 1 }),
  ];
  return h(
    "li",
    { class: [free && "free", hasTeams(state) && `team-${state.sides[seat]}`] },
    h("span.seat-number", {}, digits(seat + 1)),
    h(
      "div.who",
      {},
      h("b", {}, h("bdi", {}, plainName(state, seat))),
      h(
        "span.hint",
        {},
        free ? icon("clock") : symbol,
        notes.filter(Boolean).join(t("common.comma")) || t("lobby.awaited"),
      ),
    ),
    state.seat !== null &&
      state.seat === hostOf(state) &&
      button(t("lobby.change_short"), () => openSeatMenu(table, state, seat), {
        class: "quiet",
        "aria-label": `${t("lobby.change_short")}: ${t("setup.seat", { n: seat + 1 })}`,
      }),
  );
}

/** @param {Table} table @param {State} state */
function joining(table, state) {
  if (!state.seats.some(isFree)) return panel(t("lobby.full"), h("p", {}, t("lobby.full_hint")));
  const { name: host, unnamed } = state.seats[state.host ?? 0];
  return panel(
    host && !unnamed ? t("lobby.invited_by", { name: isolated(host) }) : t("lobby.invited"),
    form(
      () => table.join(settings.name.trim()),
      nameField(),
      h("button.button.primary", {}, t("lobby.join")),
    ),
  );
}

/** @param {Table} table @param {State} state */
function starting(table, state) {
  const full = !state.seats.some(isFree);
  const missing = full && state.seat === hostOf(state) && awaySeats(state).length > 0;
  const start = () => (missing ? openAwayChoice(table, state) : table.start());
  if (!table.willing && !state.seats[state.seat ?? 0].ready) {
    return button(t(full ? "setup.start" : "lobby.start_when_full"), start, {
      class: "primary",
      icon: "play",
    });
  }
  const late = state.seats.flatMap((seat, index) =>
    seat.bot || seat.covered || (seat.ready && seat.connected) || index === state.seat ? [] : [seatName(state, index)],
  );
  return [
    h(
      "p.waiting",
      { role: "status" },
      full && late.length
        ? t("lobby.waiting_for", { names: listOf(late) })
        : t(full ? "lobby.dealing" : "lobby.waiting"),
    ),
    startsByItself(state) && h("p.hint", {}, t("quick.stand_in")),
    missing && button(t("lobby.start_anyway"), start, { icon: "play" }),
  ];
}

/** Returns a function that draws the room. @param {Table} table @param {() => void} changed */
export function lobby(table, changed) {
  /** @type {Invite | undefined} */
  let invite;
  let asked = false;
  let wasGuest = false;

  return (/** @type {State} */ state, /** @type {Child} */ chat) => {
    const seated = state.seat !== null;
    const hosting = seated && state.seat === hostOf(state);
    wasGuest ||= seated && !hosting;
    const inviting = seated && !state.strangers && state.seats.some(({ ready, connected }) => !ready && !connected);
    if (inviting && !asked) {
      asked = true;
      table.invite().then(
        (answer) => [(invite = answer), changed()],
        () => (asked = false),
      );
    }
    const game = gameInfo(state.game);
    return [
      hosting && wasGuest && warning(t("lobby.now_host")),
      !seated && joining(table, state),
      inviting &&
        panel(t("invite.title"), invitation(invite ?? { url: location.origin + location.pathname, qr: [] })),
      panel(
        t("lobby.title"),
        h(
          "ul.roll",
          {},
          state.seats.map((_, seat) => seatRow(table, state, seat)),
        ),
        seated && starting(table, state),
        ratedNote(state),
      ),
      chat,
      game &&
        panel(
          t("setup.house_rules"),
          houseRules(game, state),
          button(t("lobby.how_to_play"), () => openRules(state), { icon: "book" }),
        ),
      seated && button(t("invite.private"), () => openPrivateLink(table), { icon: "phone", class: "quiet" }),
      relinkButtons(table, state, "quiet"),
      reportButton(reportableAt(table), "quiet"),
      leaveButton(table, state, "quiet"),
    ];
  };
}
