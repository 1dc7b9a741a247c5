// The end of a match.

import { about, seatsOf, sideName, sideNames } from "../board/names.js";
import { gameInfo, modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { keepOwnSeat } from "../core/matches.js";
import { goWhenMade, link } from "../core/navigation.js";
import { rulesName } from "../core/setups.js";
import { digits, listOf, t } from "../core/text.js";
import { dealVerdict } from "../deal/verdict.js";
import { recoveryOffer } from "../me/recovery.js";
import { ratingOutcome } from "../ratings/stakes.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/layout.js";
import { dealButton, recordButton } from "./deal.js";

/** @param {State} state @param {number[][]} rounds */
export function scoreSheet(state, rounds) {
  /** @type {[string, string[]][]} */
  const rows = rounds.map((points, index) => [digits(index + 1), points.map(digits)]);
  const totals = state.scores.map((_, side) => digits(rounds.reduce((sum, points) => sum + points[side], 0)));
  return figures(t("result.round"), sideNames(state), [...rows, [t("result.total"), totals]], 1);
}

/** @param {State} state */
function verdict(state) {
  const { winners, seat, sides } = state;
  const names = listOf(winners.map((side) => sideName(state, side)));
  if (winners.length > 1) return t("result.shared", { names });
  if (seat !== null && winners[0] === sides[seat]) return t("result.you_won");
  return t("result.won", { names, n: seatsOf(state, winners[0]).length });
}

/** @param {Table} table @param {State} state */
export function result(table, state) {
  const { seat, rematch } = state;
  const game = gameInfo(state.game);
  const again =
    seat === null && !table.here
      ? rematch && button(t("result.watch_rematch"), link("table", rematch), { class: "primary" })
      : table.mayRematch &&
        button(t(rematch ? "result.join_rematch" : "result.rematch"), () => table.rematch(), {
          class: "primary",
          icon: "play",
          "data-first": true,
        });
  async function makeReview() {
    const id = await table.review();
    keepOwnSeat(id, seat);
    return id;
  }
  const review =
    modules[state.game].review &&
    (seat === null || state.turn > 0) &&
    button(t("review.title"), () => goWhenMade("review", makeReview()), { icon: "chart" });
  return [
    h("div.emblem"),
    h("h2.verdict", { "aria-live": "polite" }, verdict(state)),
    state.resigned !== null && h("p", {}, about("result.resigned", state, state.resigned)),
    ratingOutcome(table, state),
    state.rounds.length > 0 && scoreSheet(state, state.rounds),
    game && h("p.hint", {}, rulesName(game, state)),
    h("div.onward", {}, again, review),
    dealVerdict(state),
    h(
      "div.pairs",
      {},
      recordButton(table, state),
      dealButton(table, state),
    ),
    seat !== null && recoveryOffer(),
    button(t("common.home"), link("home"), { class: "quiet", icon: "home" }),
  ];
}
