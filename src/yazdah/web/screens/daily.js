// The daily deal: one round, with the same cards and the same bot for everyone.

import { AnimatedBoard } from "../board/animated.js";
import { levelName } from "../board/names.js";
import { errorText, Refusal, request } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { notify } from "../core/notices.js";
import { ensurePlayer } from "../core/player.js";
import { rulesName } from "../core/setups.js";
import { t } from "../core/text.js";
import { dailyResult } from "../practice/daily-result.js";
import { againstBots, drawNothing, drawPractice, patiently } from "../practice/frame.js";

/** @type {OpenScreen} */
export default function dailyScreen(root, { game, closed }) {
  /** @type {Daily | undefined} */
  let daily;
  /** @type {string | undefined} */
  let sending;
  /** @type {Refusal | undefined} */
  let refusal;
  let waiting = "";

  /** @type {AnimatedBoard} */
  const board = new AnimatedBoard(modules[game.name], {
    controls: { play },
    showing: drawFrame,
    ending: () => daily?.result && dailyResult(daily, daily.result),
  });

  /** @param {() => Promise<Daily | NotReady>} ask */
  async function follow(ask) {
    try {
      daily = await patiently(ask, (why) => [(waiting = why), draw()], closed);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (daily && error.code !== "day_over") notify(errorText(error));
      else refusal = error;
    }
    [sending, waiting] = [undefined, ""];
    draw();
  }

  /** @param {string} move */
  async function play(move) {
    if (!daily || sending) return;
    const body = { day: daily.day, turn: daily.state.turn, move };
    sending = move;
    draw();
    await ensurePlayer();
    follow(() => request(`/daily/${game.name}`, { body }));
  }

  function drawFrame() {
    const title = t("daily.title");
    if (!daily) return drawPractice(root, title, [waiting || t("link.connecting")], null, h("div.emblem.turning"));
    const caption = board.playback.beat?.caption.slice(1) ?? [];
    const facts = [rulesName(game, daily.state), levelName(daily.bot), ...caption].join(t("common.comma"));
    drawPractice(root, title, [waiting || t("daily.task"), facts], null, board.element);
  }

  function draw() {
    if (closed.aborted) return;
    if (refusal) drawNothing(root, t("daily.title"), errorText(refusal));
    else if (!daily) drawFrame();
    else board.show(againstBots(daily.state, daily.bot), { resumeAt: daily.state.turn ? Infinity : 0, sending });
  }

  request(`/advice/${game.name}/wake`, { body: {} }).catch(() => {});
  follow(() => request(`/daily/${game.name}`));
  return { draw, close: () => board.close() };
}
