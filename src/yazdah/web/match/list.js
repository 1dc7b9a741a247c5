// The player's matches, as rows: a few on the home page, and all on their own.

import { plainName } from "../board/names.js";
import { Refusal } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetMatch, keepMatch, keptMatch, keptMatches } from "../core/matches.js";
import { isKeptHere, link, tableRoute } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { catchUp } from "../core/offline.js";
import { refreshPlayer, watchPlayer } from "../core/player.js";
import { digits, t } from "../core/text.js";
import { listedMatches, onlyHere } from "../me/matches.js";
import { refreshMatch } from "../tables/index.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { panel } from "../ui/layout.js";

/** @import { ListedMatch } from "../me/matches.js" */

const SHOWN_AT_HOME = 3;
const REFRESHED = 6;
/** @type {Set<string>} */
const gone = new Set();

/** @param {ListedMatch} match */
function standing({ table, part, ahead, status, seat, to_act, sides, winners }) {
  if (gone.has(table)) return "matches.gone";
  if (status === "finished") {
    if (ahead) return "matches.see_end";
    if (!winners.includes(sides[seat ?? 0])) return winners.length > 0 ? "matches.lost" : "matches.finished";
    return winners.length > 1 ? "matches.shared" : "matches.won";
  }
  if (part === "past") return "matches.left";
  if (to_act.some((acting) => acting === seat)) return "matches.your_turn";
  return `matches.${status}`;
}

/** @param {ListedMatch} match @param {number[]} seats */
const names = (match, seats) =>
  seats.map((seat, index) =>
    h("span", {}, h("bdi", {}, plainName(match, seat)), index < seats.length - 1 && t("common.comma")),
  );

/** @param {ListedMatch} match @param {Child} [detail] A further line. @param {Child} [action] */
export function matchRow(match, detail, action) {
  const status = standing(match);
  const others = [...match.seats.keys()].filter((seat) => seat !== match.seat);
  const scores = match.status === "waiting" || match.ahead ? [] : match.scores;
  return h(
    "li",
    { "data-key": match.table },
    h(
      "a.match",
      { href: link(tableRoute(match.table), match.table) },
      h("b", {}, t(`${match.game}.title`)),
      h("span.chip", { class: status === "matches.your_turn" && "urgent" }, t(status)),
      h("span.company.hint", {}, names(match, others)),
      h(
        "span.match-scores",
        { dir: "ltr" },
        scores.map((score, side) =>
          h(side === match.sides[match.seat ?? 0] ? "b.score" : "span", {}, digits(score)),
        ),
      ),
      detail,
    ),
    action,
  );
}

/** Says whom a match in play is waiting for, unless that is the player. @param {ListedMatch} match */
export const awaited = (match) =>
  standing(match) === "matches.playing" &&
  match.to_act.length > 0 &&
  h("span.played.company.hint", {}, h("span", {}, t("matches.turn_of")), names(match, match.to_act));

/**
 * Asks how the matches stand: the player's in one request, and one by one those that only this browser holds.
 * @param {() => void} changed @param {AbortSignal} closed
 */
export function refreshMatches(changed, closed) {
  /** @param {string} table */
  async function refresh(table) {
    try {
      const rematch = await refreshMatch(table);
      if (rematch) refresh(rematch);
    } catch (error) {
      if (error instanceof Refusal && ["no_table", "bad_token"].includes(error.code)) gone.add(table);
    }
    changed();
  }

  const onServer = keptMatches().filter((kept) => onlyHere(kept) && !isKeptHere(kept.table));
  for (const { table, rematch } of onServer.slice(0, REFRESHED)) if (!rematch) refresh(table);
  catchUp();
  watchPlayer(changed, closed);
  addEventListener("online", refreshPlayer, { signal: closed });
  document.addEventListener("visibilitychange", () => document.hidden || refreshPlayer(), { signal: closed });
  return refreshPlayer();
}

/**
 * Returns a function that draws the first few current matches, or past ones.
 * @param {() => void} changed @param {AbortSignal} closed
 */
export function matchList(changed, closed) {
  refreshMatches(changed, closed);

  /** @param {ListedMatch} match */
  function remove({ table, local }) {
    if (local && !keptMatch(table).joined)
      return openDialog("matches.forget", (close) => [
        h("p", {}, t(isKeptHere(table) ? "matches.forget_here" : "matches.forget_warning")),
        button(t("matches.forget"), () => [forgetMatch(table), close(), changed()], { class: "primary" }),
      ]);
    keepMatch(table, { hidden: Date.now() });
    notify(t("matches.hidden"));
    changed();
  }

  /** @param {ListedMatch} match */
  function isHidden({ table }) {
    const { hidden = 0, visited = 0 } = keptMatch(table);
    return hidden > visited;
  }

  /** @param {ListedMatch} match */
  const row = (match) =>
    matchRow(
      match,
      null,
      iconButton("close", t("matches.forget"), () => remove(match)),
    );

  return (/** @type {MyTable["part"]} */ part) => {
    const matches = listedMatches().filter((match) => match.part === part && !isHidden(match));
    return (
      matches.length > 0 &&
      panel(
        t(part === "past" ? "matches.past" : "matches.open"),
        h("ul.matches", {}, matches.slice(0, SHOWN_AT_HOME).map(row)),
        matches.length > SHOWN_AT_HOME && button(t("matches.all"), link("me"), { class: "quiet" }),
      )
    );
  };
}
