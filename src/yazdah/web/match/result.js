// The end of a match.

import { seatsOf, sideName, sideNames } from "../board/names.js";
import { h } from "../core/dom.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { go } from "../core/navigation.js";
import { digits, listOf, t } from "../core/text.js";
import { reviewButton } from "../screens/record.js";
import { button } from "../ui/controls.js";
import { figures } from "../ui/layout.js";
import { openDealCheck, recordButton } from "./deal.js";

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

/** Returns a function that draws the result. @param {import("../tables/remote.js").Session} session */
export function result(session) {
  let asked = false;

  function rematch() {
    asked = true;
    const next = session.state?.rematch;
    if (!next) return session.send({ type: "rematch" });
    keepMatch(next, { token: keptMatch(session.table).token, willing: true });
    go(`/t/${next}`);
  }

  return () => {
    const state = /** @type {State} */ (session.state);
    if (asked && state.rematch) {
      asked = false;
      queueMicrotask(rematch);
    }
    const again =
      state.seat === null
        ? state.rematch && button(t("result.watch_rematch"), `/t/${state.rematch}`, { class: "primary" })
        : button(t(state.rematch ? "result.join_rematch" : "result.rematch"), rematch, {
            class: "primary",
            icon: "play",
            "data-first": true,
          });
    return [
      h("div.emblem"),
      h("h2.verdict", { "aria-live": "polite" }, verdict(state)),
      scoreSheet(state, state.rounds),
      h("div.onward", {}, again, (state.seat === null || state.turn > 0) && reviewButton(state)),
      h(
        "div.pairs",
        {},
        recordButton(state),
        button(t("deal.title"), () => openDealCheck(state), { icon: "shield" }),
      ),
      button(t("common.home"), "/", { class: "quiet", icon: "home" }),
    ];
  };
}
