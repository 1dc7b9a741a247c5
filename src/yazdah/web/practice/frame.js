// What the puzzles and the daily deal share: a board with no table, under a line of text.

import { errorText, Refusal } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { link } from "../core/navigation.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { drawPageUnder, heading, panel } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

const PASSING = ["offline", "busy", "storage", "too_fast"];

/**
 * Asks until there is an answer, or nobody waits for it. All that is asked here is safe to send twice.
 * @template {object} T
 * @param {() => Promise<T | NotReady>} ask @param {(why: string) => void} waiting @param {AbortSignal} closed
 * @returns {Promise<T | undefined>}
 */
export async function patiently(ask, waiting, closed) {
  for (; !closed.aborted; await pauseToRetry()) {
    try {
      const answer = await ask();
      if (closed.aborted) break;
      if (!("waiting" in answer)) return answer;
      waiting(t("review.warming", { n: Math.round(100 * (answer.warm_up ?? 0)) }));
    } catch (error) {
      if (closed.aborted) break;
      if (!(error instanceof Refusal && PASSING.includes(error.code))) throw error;
      waiting(error.code === "offline" ? t("link.offline") : errorText(error.code === "storage" ? "still_saving" : error));
    }
  }
}

/** With a bot in every other seat, and finished once nobody is to act. @param {State} state @param {string} bot @returns {State} */
export const againstBots = (state, bot) => ({
  ...state,
  seats: state.seats.map((seat, index) => ({ ...seat, connected: true, bot: index === state.seat ? null : bot })),
  status: state.to_act.length > 0 ? state.status : "finished",
});

/** @param {HTMLElement} root @param {string} title @param {string[]} lines @param {Child} tools @param {Child} board */
export function drawPractice(root, title, lines, tools, board) {
  nameTab(title);
  const words = h(
    "p",
    { role: "status" },
    lines.map((line) => line && h("span", {}, line)),
  );
  const exit = iconButton("close", t("practice.leave"), link("practise"));
  const bar = h("header.bar.coach", {}, h("div.unseen", {}, heading(title)), words, tools, exit);
  patch(root, h("div.play.practice", {}, bar, h("main", {}, board)));
}

/** In place of a board that cannot be had. @param {HTMLElement} root @param {string} title @param {string} why */
export function drawNothing(root, title, why) {
  nameTab(title);
  const onward = button(t("practice.leave"), link("practise"), { class: "primary" });
  drawPageUnder("practise", t("practice.title"), root, title, panel(why, onward));
}

/** @param {Solver} solver */
export const ratingText = ({ rating, provisional }) =>
  t(provisional ? "puzzle.rating.provisional" : "puzzle.rating", { rating });
