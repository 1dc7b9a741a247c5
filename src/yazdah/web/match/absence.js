// Leaving a table, and going on when someone else is missing.

import { levelName, seatName } from "../board/names.js";
import { gameInfo } from "../core/catalogue.js";
import { h, range } from "../core/dom.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { rememberedSetup } from "../core/setups.js";
import { listOf, t } from "../core/text.js";
import { losingWords, unratingWords } from "../ratings/stakes.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmStep, openDialog } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";

/** @param {State} state @param {(seat: Seat) => unknown} fits */
const seatsWhere = ({ seats }, fits) => range(seats.length).filter((seat) => fits(seats[seat]));

/** @param {State} state */
const takesPart = ({ seat, seats, status }) => seat !== null && !seats[seat].left && status !== "finished";

/** The people who would be waited for. @param {State} state */
export const awaySeats = (state) =>
  seatsWhere(state, ({ name, connected, covered }) => name !== null && !connected && !covered);

/** @param {Table} table @param {State} state @param {string} [look] */
export function leaveButton(table, state, look) {
  const alone = state.seats.every(({ bot, left }, seat) => bot || left || seat === state.seat);
  const outcome = state.status === "waiting" ? "leave.waiting" : alone ? "leave.last" : "leave.playing";
  const words = [t(outcome), ...(state.turn > 0 ? losingWords(state) : [])];
  const ask = () => confirmStep("leave.title", words.join(" "), () => table.leave());
  return takesPart(state) && button(t("leave.title"), ask, { icon: "back", class: look });
}

/** With more than two sides there is no other side to win. @param {Table} table @param {State} state */
export function resignButton(table, state) {
  const outcome = state.seats.length > 2 ? "resign.team" : "resign.alone";
  const ask = () => confirmStep("resign.title", [t(outcome), ...losingWords(state)].join(" "), () => table.resign());
  const possible = takesPart(state) && new Set(state.sides).size === 2;
  return possible && button(t("resign.title"), ask, { icon: "close" });
}

/** @param {Table} table @param {State} state @param {string} [look] */
export function relinkButtons(table, state, look) {
  const offer = (/** @type {number} */ seat) => {
    const name = seatName(state, seat);
    const words = [t("relink.why", { name }), ...unratingWords(state)];
    const ask = () => confirmStep("relink.make", words.join(" "), () => table.relink(seat));
    return button(t("relink.for", { name }), ask, { icon: "phone", class: look });
  };
  return takesPart(state) && seatsWhere(state, ({ may_relink }) => may_relink).map(offer);
}

/** Who made a fresh link for whom. @param {State} state */
export const linkNotes = (state) =>
  state.seats.flatMap(({ linked_by: by }, seat) => {
    if (by === undefined) return [];
    const key = seat === state.seat ? "relink.yours" : by === state.seat ? "relink.made.you" : "relink.made";
    const maker = by === null ? t("name.forgotten") : seatName(state, by);
    return [t(key, { maker, name: seatName(state, seat) })];
  });

/** These stay until they are put away. @param {Table} table @param {State} state @param {() => void} changed */
function linkNotices({ id }, state, changed) {
  const links = state.seats.flatMap(({ number, linked_by: by }) => (by === undefined ? [] : [[number, by]]));
  const noted = { table: id, links: JSON.stringify(links) };
  const kept = /** @type {Partial<typeof noted>} */ (keptMatch(id));
  const putAway = () => iconButton("close", t("common.close"), () => [keepMatch(id, noted), changed()]);
  return kept.links !== noted.links && linkNotes(state).map((note) => warning(note, putAway()));
}

/** What is shown above the table. @param {Table} table @param {State} state @param {() => void} changed */
export function absenceNotices(table, state, changed) {
  const playing = state.status === "playing";
  const own = state.seat === null ? undefined : state.seats[state.seat];
  const offers = seatsWhere(state, ({ may_cover }) => may_cover).map((seat) =>
    button(t("away.cover", { name: seatName(state, seat) }), () => table.cover(seat), {
      icon: "bot",
      "data-key": `cover-${seat}`,
    }),
  );
  return [
    linkNotices(table, state, changed),
    playing &&
      own?.covered &&
      warning(
        t(own.left ? "table.left" : "table.covered"),
        button(t("table.back"), () => table.comeBack()),
      ),
    playing && takesPart(state) && offers.length > 0 && h("div.offers", { role: "alert" }, offers),
  ];
}

/** The host wants to start, and someone is away. @param {Table} table @param {State} state */
export function openAwayChoice(table, state) {
  const game = gameInfo(state.game);
  const level = game ? rememberedSetup(game).bot : "easy";
  const away = awaySeats(state);
  const names = listOf(away.map((seat) => seatName(state, seat)));
  openDialog("away.title", (close) => {
    /** @param {(seat: number) => unknown} settle */
    const start = (settle) => () => {
      // Whoever has come back since the question keeps their seat.
      for (const seat of awaySeats(table.state ?? state)) if (away.includes(seat)) settle(seat);
      table.start();
      close();
    };
    const wait = start(() => {});
    const cover = start((seat) => table.cover(seat));
    const replace = start((seat) => [table.freeSeat(seat), table.fillSeat(seat, level)]);
    return [
      h("p", {}, t("away.who", { names, n: away.length })),
      h(
        "div.menu",
        {},
        button(t("away.wait"), wait, { icon: "clock" }),
        button(t("away.stand_in"), cover, { icon: "play" }),
        button(t("away.replace", { bot: levelName(level) }), replace, { icon: "bot" }),
      ),
    ];
  });
}
