// This browser's matches, on the home page.

import { seatName } from "../board/names.js";
import { Refusal } from "../core/api.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { forgetMatch, keptMatches } from "../core/matches.js";
import { link } from "../core/navigation.js";
import { digits, listOf, t } from "../core/text.js";
import { refreshMatch } from "../tables/index.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { panel } from "../ui/layout.js";

/** @import { Glance } from "../core/matches.js" */

const SHOWN_AT_FIRST = 3;
const REFRESHED = 6;

/** @param {Glance} glance */
function standing({ status, seat, to_act, sides, winners }) {
  if (status === "finished") return winners.includes(sides[seat ?? 0]) ? "won" : "finished";
  return to_act.some((acting) => acting === seat) ? "your_turn" : status;
}

/**
 * Returns a function that draws the finished matches, or the others.
 * @param {() => void} changed
 */
export function matchList(changed) {
  /** @type {Set<string>} */
  const gone = new Set();
  /** @type {Set<boolean>} */
  const expanded = new Set();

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

  for (const { table, rematch } of keptMatches().slice(0, REFRESHED)) if (!rematch) refresh(table);

  /** @param {string} table */
  function askToForget(table) {
    openDialog("matches.forget", (close) => [
      h("p", {}, t("matches.forget_warning")),
      button(t("matches.forget"), () => [forgetMatch(table), close(), changed()], { class: "primary" }),
    ]);
  }

  /** @param {string} table @param {Glance} glance */
  function row(table, glance) {
    const status = gone.has(table) ? "gone" : standing(glance);
    const others = glance.seats.flatMap((_, seat) => (seat === glance.seat ? [] : [seatName(glance, seat)]));
    return h(
      "li",
      { "data-key": table },
      h(
        "a.match",
        { href: link("table", table) },
        h("b", {}, t(`${glance.game}.title`)),
        h("span.chip", { class: status === "your_turn" && "urgent" }, t(`matches.${status}`)),
        h("span.hint", {}, listOf(others)),
        h(
          "span.match-scores",
          { dir: "ltr" },
          glance.status !== "waiting" &&
            glance.scores.map((score, side) =>
              h(side === glance.sides[glance.seat ?? 0] ? "b.score" : "span", {}, digits(score)),
            ),
        ),
      ),
      iconButton("close", t("matches.forget"), () => askToForget(table)),
    );
  }

  return (/** @type {boolean} */ finished) => {
    const rows = keptMatches().flatMap(({ table, glance }) =>
      glance && gameInfo(glance.game) && (glance.status === "finished") === finished
        ? [row(table, glance)]
        : [],
    );
    const shown = expanded.has(finished) ? rows : rows.slice(0, SHOWN_AT_FIRST);
    const more =
      shown.length < rows.length &&
      button(t("matches.all"), () => [expanded.add(finished), changed()], { class: "quiet" });
    return (
      rows.length > 0 &&
      panel(t(finished ? "matches.past" : "matches.open"), h("ul.matches", {}, shown), more)
    );
  };
}
