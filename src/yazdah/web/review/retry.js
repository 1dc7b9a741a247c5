// "Try again": the real table at each of a seat's mistakes, and a grade for the new choice.

import { Stage } from "../board/animated.js";
import { request } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { heading } from "../ui/layout.js";
import { comparison } from "./verdict.js";
import { amount, reasonText } from "./words.js";

/** @import { Replay } from "./replay.js" */

/**
 * Resolves once the position has arrived.
 * @param {HTMLElement} root @param {Replay} replay @param {ReviewedMove} mistake
 * @param {(next?: ReviewedMove) => void} leave @returns {Promise<PageScreen>}
 */
export async function retryScreen(root, replay, mistake, leave) {
  const { round, number } = mistake;
  const ask = (/** @type {string} */ move = "") =>
    request(`/reviews/${replay.id}/retry`, { body: { round, number, move: move || undefined } });
  const seats = replay.state.seats.map((seat) => ({ ...seat, connected: true }));
  /** @type {State} */
  const state = { ...(await ask()), seats };
  const mistakes = replay.mistakes.filter(({ seat }) => seat === mistake.seat);
  const place = mistakes.indexOf(mistake) + 1;

  const stage = new Stage(modules[state.game], {
    controls: {
      play: (move) => void attempt(async () => showGrade(await ask(move), false)),
    },
    showing: drawFrame,
    ending: () => null,
  });

  /** @param {ReviewedMove} tried */
  function grade({ mistake: wrong, loss, error }) {
    if (!wrong) return loss ? "fine" : "best";
    return loss < mistake.loss - 2 * (error + mistake.error) ? "better" : "worse";
  }

  /** @param {ReviewedMove} tried @param {boolean} told */
  function showGrade(tried, told) {
    const { game } = state;
    const figures = { amount: amount(game, tried.loss), before: amount(game, mistake.loss) };
    const next = mistakes[place];
    openDialog("review.retry", (close) => [
      h(
        `p.retried.grade-${tried.mistake ? "mistake" : "best"}`,
        {},
        t(`review.retried.${grade(tried)}`, figures),
      ),
      told || !tried.mistake
        ? comparison(state, tried)
        : [
            tried.reason && h("p", {}, reasonText(game, tried.reason)),
            h(
              "div.pairs",
              {},
              button(t("review.once_more"), close),
              button(t("review.show_best"), () => showGrade(tried, true)),
            ),
          ],
      button(t(next ? "review.next_mistake" : "review.return"), () => [close(), leave(next)], {
        class: "primary",
      }),
    ]);
  }

  function drawFrame() {
    const coach = h(
      "header.bar.coach",
      {},
      h("div.unseen", {}, heading(t("review.retry"))),
      h(
        "p",
        {},
        t("review.retry_task", { n: place, of: mistakes.length, amount: amount(state.game, mistake.loss) }),
      ),
      iconButton("close", t("review.return"), () => leave()),
    );
    patch(root, h("div.play.lesson", {}, coach, h("main", {}, stage.element)));
  }

  return { draw: () => stage.show(state, { resumeAt: Infinity }), close: () => stage.close() };
}
