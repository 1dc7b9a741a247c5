// The waiting room.

import { icon } from "../art/icons.js";
import { hasTeams, levelName, plainName, seatName } from "../board/names.js";
import { presence } from "../board/seats.js";
import { catalogue, gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { keptMatch } from "../core/matches.js";
import { attempt } from "../core/notices.js";
import { settings } from "../core/settings.js";
import { digits, isolated, listOf, t } from "../core/text.js";
import { button, dropdown, form, nameField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { panel } from "../ui/layout.js";
import { houseRules } from "../ui/options.js";
import { openRules } from "./bar.js";
import { fetchInvite, invitation, openPrivateLink } from "./invite.js";

/** @import { Session } from "../tables/remote.js" */

/** @param {Seat} seat */
const isFree = ({ name, bot }) => name === null && !bot;

/** The host's choices for one seat. @param {Session} session @param {State} state @param {number} seat */
function openSeatMenu(session, state, seat) {
  const occupant = state.seats[seat];
  openDialog("lobby.change", (close) => {
    const order = (/** @type {object} */ message) => [session.send(message), close()];
    const swap = (/** @type {number} */ other) =>
      button(
        t("lobby.swap", { n: other + 1, name: seatName(state, other) }),
        () => order({ type: "swap", seats: [seat, other] }),
        { icon: "sort" },
      );
    /** @type {[string, string][]} */
    const levels = catalogue.bots.map((level) => [level, levelName(level)]);
    const bots = dropdown(
      { name: "bot" },
      [["", t("lobby.choose")], ...levels],
      "",
      (bot) => bot && order({ type: "fill", seat, bot }),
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
          button(t("lobby.free"), () => order({ type: "free", seat }), { icon: "close" }),
      ),
    ];
  });
}

/** @param {Session} session @param {State} state @param {number} seat */
function seatRow(session, state, seat) {
  const free = isFree(state.seats[seat]);
  const { label, symbol } = presence(state.seats[seat]);
  const notes = [
    !free && label,
    seat === state.host && t("lobby.host"),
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
      state.seat === state.host &&
      button(t("lobby.change_short"), () => openSeatMenu(session, state, seat), {
        class: "quiet",
        "aria-label": `${t("lobby.change_short")}: ${t("setup.seat", { n: seat + 1 })}`,
      }),
  );
}

/** @param {Session} session @param {State} state */
function joining(session, state) {
  if (!state.seats.some(isFree)) return panel(t("lobby.full"), h("p", {}, t("lobby.full_hint")));
  const host = state.seats[state.host ?? 0].name;
  return panel(
    host ? t("lobby.invited_by", { name: isolated(host) }) : t("lobby.invited"),
    form(
      () => attempt(() => session.join(settings.name.trim())),
      nameField(),
      h("button.button.primary", {}, t("lobby.join")),
    ),
  );
}

/** @param {Session} session @param {State} state */
function starting(session, state) {
  const full = !state.seats.some(isFree);
  if (!keptMatch(state.table).willing && !state.seats[state.seat ?? 0].ready) {
    return button(t(full ? "setup.start" : "lobby.start_when_full"), () => session.start(), {
      class: "primary",
      icon: "play",
    });
  }
  const late = state.seats.flatMap((seat, index) =>
    seat.bot || seat.ready || index === state.seat ? [] : [seatName(state, index)],
  );
  return h(
    "p.waiting",
    { role: "status" },
    full && late.length
      ? t("lobby.waiting_for", { names: listOf(late) })
      : t(full ? "lobby.dealing" : "lobby.waiting"),
  );
}

/** Returns a function that draws the room. @param {Session} session @param {() => void} changed */
export function lobby(session, changed) {
  /** @type {Invite | undefined} */
  let invite;
  let asked = false;

  return (/** @type {State} */ state) => {
    const seated = state.seat !== null;
    const inviting = seated && state.seats.some(({ ready, connected }) => !ready && !connected);
    if (inviting && !asked) {
      asked = true;
      fetchInvite(state.table).then(
        (answer) => [(invite = answer), changed()],
        () => (asked = false),
      );
    }
    const game = gameInfo(state.game);
    return [
      !seated && joining(session, state),
      inviting &&
        panel(t("invite.title"), invitation(invite ?? { url: location.origin + location.pathname, qr: [] })),
      panel(
        t("lobby.title"),
        h(
          "ul.roll",
          {},
          state.seats.map((_, seat) => seatRow(session, state, seat)),
        ),
        seated && starting(session, state),
      ),
      game &&
        panel(
          t("setup.house_rules"),
          houseRules(game, state),
          button(t("lobby.how_to_play"), () => openRules(state), { icon: "book" }),
        ),
      seated &&
        button(t("invite.private"), () => openPrivateLink(session), { icon: "phone", class: "quiet" }),
    ];
  };
}
