// What a finished match did to the player's rating.

import { request } from "../core/api.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { redraw } from "../core/navigation.js";
import { announce } from "../core/notices.js";
import { rememberedSetup, rememberSetup } from "../core/setups.js";
import { signed, t } from "../core/text.js";
import { createTable } from "../tables/index.js";
import { button } from "../ui/controls.js";
import { ratedNote } from "./stakes.js";

/** For one visit to a table; `null` while there is none. @type {WeakMap<Table, RatingChange | null>} */
const known = new WeakMap();

/** @param {RatingChange} rated */
const sentence = ({ rating, change, provisional }) =>
  t("ratings.yours", { rating, change: signed(change) }) +
  (provisional ? t("common.comma") + t("ratings.provisional") : "");

/** @param {Table} table */
async function read(table) {
  known.set(table, null);
  const answer = await request(`/me/ratings/${table.id}`).catch(() => null);
  if (answer?.rating) {
    known.set(table, answer.rating);
    announce(sentence(answer.rating));
    redraw();
  } else if (answer?.waiting !== false) {
    await pauseToRetry();
    // The result asks again when it is next drawn, and so only while it is shown.
    known.delete(table);
    if (location.pathname.includes(table.id)) redraw();
  }
}

/** It becomes the level of "Play a bot" too. @param {State} state @param {string} bot */
function playLevel({ game: name, rules, options, seats }, bot) {
  const game = /** @type {GameInfo} */ (gameInfo(name));
  const setup = rememberedSetup(game);
  rememberSetup(game, { ...setup, bot, levels: setup.levels.map(() => bot) });
  return createTable(game, { ...setup, rules, options }, Array(seats.length - 1).fill(bot));
}

/** @param {Table} table @param {State} state */
export default function ratingOutcome(table, state) {
  if (!known.has(table)) read(table);
  const rated = known.get(table);
  const next = rated?.next_level;
  return [
    h("p", {}, rated && sentence(rated)),
    state.unrated ? ratedNote(state) : rated?.gave_up && state.resigned === null && h("p.hint", {}, t("ratings.gave_up")),
    next &&
      h(
        "p.hint",
        {},
        t("ratings.outgrown"),
        button(t("ratings.try"), () => playLevel(state, next), { class: "quiet" }),
      ),
  ];
}
