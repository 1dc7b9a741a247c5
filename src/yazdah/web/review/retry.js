// "Try again": the real table at each of a seat's mistakes, and a grade for the new choice.

import { AnimatedBoard } from "../board/animated.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { requestAnywhere } from "../core/offline.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { drawCoached } from "../ui/layout.js";
import { costOf } from "./replay.js";
import { comparison, judgedBy } from "./verdict.js";
import { costText } from "./words.js";

/** @import { Replay } from "./replay.js" */

/**
 * Resolves once the position has arrived.
 * @param {HTMLElement} root @param {Replay} replay @param {ReviewedMove} mistake
 * @param {(next?: ReviewedMove) => unknown} leave @returns {Promise<PageScreen>}
 */
export async function retryScreen(root, replay, mistake, leave) {
  const { round, number } = mistake;
  const path = /** @type {const} */ (`/reviews/${replay.id}/retry`);
  const seats = replay.state.seats.map((seat) => ({ ...seat, connected: true }));
  const state = { ...(await requestAnywhere(path, { body: { round, number } })), seats };
  const mistakes = replay.mistakes.filter(({ seat }) => seat === mistake.seat);
  const place = mistakes.indexOf(mistake) + 1;

  /** @type {AnimatedBoard} */
  const board = new AnimatedBoard(modules[state.game], {
    controls: {
      play: (move) =>
        void attempt(board.element, async () =>
          showGrade(await requestAnywhere(path, { body: { round, number, move } }), false),
        ),
    },
    showing: drawFrame,
    ending: () => null,
  });

  /** @param {RetriedMove} tried */
  function grade(tried) {
    const { played = mistake } = tried;
    if (!tried.mistake) return costOf(tried) ? "fine" : "best";
    const doubt = (tried.cost_error ?? tried.error) + (played.cost_error ?? played.error);
    return costOf(tried) < costOf(played) - 2 * doubt ? "better" : "worse";
  }

  /** @param {RetriedMove} tried @param {boolean} told */
  function showGrade(tried, told) {
    const { game } = state;
    const { played = mistake } = tried;
    const figures = { amount: costText(game, tried), before: costText(game, { ...tried, ...played }) };
    replay.giveBest(mistake);
    const next = mistakes[place];
    openDialog("review.retry", (close) => [
      h(
        `p.retried.grade-${tried.mistake ? "mistake" : "best"}`,
        {},
        t(`review.retried.${grade(tried)}`, figures),
      ),
      tried.engine && h("p.hint", {}, t("review.other_engine")),
      told || !tried.mistake
        ? comparison(state, tried)
        : [
            // The reason would name the best move.
            judgedBy(tried),
            h(
              "div.pairs",
              {},
              button(t("review.once_more"), close),
              button(t("review.show_best"), () => showGrade(tried, true)),
            ),
          ],
      button(t(next ? "review.next_mistake" : "review.return"), () => (close(), leave(next)), {
        class: "primary",
      }),
    ]);
  }

  function drawFrame() {
    const task = { n: place, of: mistakes.length, amount: costText(state.game, mistake) };
    const exit = iconButton("close", t("review.return"), () => leave());
    drawCoached(root, t("review.retry"), t("review.retry_task", task), exit, board.element);
  }

  return { draw: () => board.show(state, { resumeAt: Infinity }), close: () => board.close() };
}
