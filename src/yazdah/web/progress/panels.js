// What a player's reviewed matches tell: how well they play, what was luck, and their costliest habits.

import { request } from "../core/api.js";
import { gameInfo, loadGame, modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { keepOwnSeat } from "../core/matches.js";
import { go, link } from "../core/navigation.js";
import { player } from "../core/player.js";
import { signed, t } from "../core/text.js";
import { puzzleLink } from "../practice/links.js";
import { amount, reasonText, reviewOf, rounded } from "../review/words.js";
import { reviewOfTable } from "../tables/index.js";
import { button } from "../ui/controls.js";
import { panel } from "../ui/layout.js";
import { lossAMove, trendGraph } from "./trend.js";

/** @typedef {{owner?: string, progress?: PlayerProgress}} Reading */

const HABITS_SHOWN = 3;

/** @param {string} game @param {Example} example @param {AbortSignal} closed */
function exampleOf(game, { source, round, number, move, best, reason }, closed) {
  const [table, seat] = source.split(" ");
  const { options = {} } = player()?.tables.find((mine) => mine.table === table) ?? {};
  /** @param {string} key @param {string} move */
  const shown = (key, move) =>
    h("figure.compared", { "data-key": key }, h("figcaption", {}, t(key)), reviewOf(game).picture({ move }, options));

  async function openReview() {
    const id = await reviewOfTable(table);
    keepOwnSeat(id, Number(seat));
    if (!closed.aborted) go(`${link("review", id)}#${round}.${number}`);
  }

  return h(
    "details",
    {},
    h("summary", {}, t("progress.example")),
    h(
      "div.stack",
      {},
      h("div.pairs.comparison", {}, shown("review.played", move), shown("review.better", best)),
      h("p.reason", {}, reasonText({ game, seat: 0, seats: [], sides: [] }, 0, reason)),
      button(t("progress.example.open"), openReview, { class: "quiet", icon: "chart" }),
    ),
  );
}

/** @param {string} game @param {Habit} habit @param {AbortSignal} closed */
function habitRow(game, { code, count, loss, example }, closed) {
  const id = `habit-${game}-${code}`;
  return h(
    "li.habit",
    { "data-key": code },
    h(
      "div.who",
      { id },
      h("b", {}, t(`${game}.theme.${code}`)),
      h("span.hint", {}, t("progress.habit", { n: count, amount: amount(game, loss) })),
    ),
    button(t("practice.title"), puzzleLink(game, { theme: code }), { "aria-describedby": id }),
    exampleOf(game, example, closed),
  );
}

/** @param {string} game @param {Luck} luck */
function luckFacts(game, { cards, mistakes, others, margin }) {
  const parts = Object.entries({ cards, mistakes: -mistakes, others, margin });
  return h(
    "details",
    {},
    h("summary", {}, t("progress.luck")),
    h("p.hint", {}, t("progress.luck.how")),
    h(
      "dl.facts",
      {},
      parts.map(([part, value]) =>
        h("div", {}, h("dt", {}, t(`progress.luck.${part}`)), h("dd", {}, signed(rounded(game, value) || 0))),
      ),
    ),
  );
}

/** @param {GameProgress} progress @param {AbortSignal} closed */
function gamePanel(progress, closed) {
  const { game, matches, mean_loss, plays_like, enough_moves, moves_needed, luck, habits } = progress;
  return panel(
    t("progress.title", { game: t(`${game}.title`) }),
    h(
      "p.plays-like",
      {},
      enough_moves && plays_like
        ? t(`progress.like.${plays_like}`)
        : t("progress.too_few", { n: moves_needed }),
    ),
    h("p.hint", {}, t("progress.loss", { n: matches, amount: t(`${game}.amount`, { n: lossAMove(mean_loss ?? 0) }) })),
    trendGraph(progress),
    habits.length > 0 && [
      h("h3", {}, t("progress.habits")),
      h(
        "ol.habits",
        {},
        habits.slice(0, HABITS_SHOWN).map((habit) => habitRow(game, habit, closed)),
      ),
    ],
    luck && luckFacts(game, luck),
  );
}

/** Reads the player's progress while any match is being reviewed. Returns what draws it. @param {() => void} changed @param {AbortSignal} closed */
export function progressPanels(changed, closed) {
  /** @type {Reading} */
  let read = {};

  /** @param {Reading} asked */
  async function follow(asked) {
    for (; asked === read && !closed.aborted; await pauseToRetry()) {
      // Without it the rest of the page is still worth showing.
      const progress = await request("/me/progress").catch(() => undefined);
      if (!progress) return;
      await Promise.all(progress.games.map(({ game }) => gameInfo(game) && loadGame(game, closed)));
      asked.progress = progress;
      changed();
      if (!progress.unreviewed) return;
    }
  }

  return () => {
    const owner = player()?.player;
    if (owner !== read.owner) {
      read = { owner };
      if (owner) follow(read);
    }
    const { games = [], unreviewed = 0 } = read.progress ?? {};
    return [
      unreviewed > 0 && h("p.hint.footnote.reviewing", { role: "status" }, t("progress.reviewing", { n: unreviewed })),
      games.map((progress) => modules[progress.game] && gamePanel(progress, closed)),
    ];
  };
}
