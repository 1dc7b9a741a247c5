// The players' nameplates, placed around the table as the viewer sees them.

import { icon } from "../art/icons.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { digits, t } from "../core/text.js";
import { hasTeams, levelName, plainName, seatName } from "./names.js";

/** @type {Record<number, string[]>} Clockwise from the viewer, by the number of seats. */
const PLACES = { 2: ["near", "far"], 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };

/** @param {State} state @param {number} seat */
export function placeOf(state, seat) {
  const count = state.seats.length;
  const direction = modules[state.game].anticlockwise?.includes(state.rules) ? -1 : 1;
  const steps = (seat - (state.seat ?? 0)) * direction;
  return PLACES[count][(steps + count) % count];
}

/** An icon with the words for it. @param {Seat} seat */
export function presence({ bot, covered, connected, left }) {
  const label = bot
    ? levelName(bot)
    : t(left ? "seat.left" : covered ? "seat.covered" : connected ? "seat.connected" : "seat.away");
  const away = !bot && !connected;
  return { label, away, symbol: icon(bot || covered ? "bot" : away ? "unplugged" : "person") };
}

/** @param {State} state @param {number} seat @param {{score: number, acting: boolean, details: Child}} shown */
export function nameplate(state, seat, { score, acting, details }) {
  const { label, away, symbol } = presence(state.seats[seat]);
  const partner = state.seat !== null && seat !== state.seat && state.sides[seat] === state.sides[state.seat];
  const tags = [
    partner && t("seat.partner"),
    state.seats[seat].covered ? t("seat.covered.short") : away && label,
  ];
  const due = acting && state.resigned === null;
  return h(
    "div.seat",
    {
      class: [
        placeOf(state, seat),
        due && "acting",
        away && "away",
        hasTeams(state) && `team-${state.sides[seat]}`,
      ],
      role: "group",
      "aria-label": seatName(state, seat),
      "aria-current": due,
      "data-key": `seat-${seat}`,
      "data-seat": seat,
    },
    h(
      "div.seat-head",
      {},
      h("span.presence", { role: "img", "aria-label": label, title: label }, symbol),
      h("bdi.seat-name", {}, plainName(state, seat)),
      h("span.unseen", {}, t("seat.score")),
      h("b.score", {}, digits(score)),
    ),
    details,
    h(
      "div.seat-tags",
      {},
      tags.map((tag) => tag && h("span.seat-tag", {}, tag)),
    ),
  );
}
