// A game's lesson: a prepared deal, played through the server's own rules, with advice at each step.

import { AnimatedBoard } from "../board/animated.js";
import { modules, offers } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { link } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { requestAnywhere } from "../core/offline.js";
import { rememberedSetup } from "../core/setups.js";
import { t } from "../core/text.js";
import { playBots } from "../tables/index.js";
import { button, iconButton } from "../ui/controls.js";
import { drawCoached } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @type {OpenScreen} */
export default function lessonScreen(root, { game, closed }) {
  const lesson = /** @type {Lesson} */ (modules[game.name].lesson);
  const { rules, options } = rememberedSetup(game);
  /** @type {string[]} */
  const played = [];
  /** @type {string[][]} */
  let draft = [];
  /** @type {State | undefined} */
  let state;
  /** @type {string | undefined} */
  let sending;

  const title = () => t("lesson.title", { game: t(`${game.name}.title`) });

  /** @type {AnimatedBoard} */
  const board = new AnimatedBoard(modules[game.name], {
    controls: {
      play,
      suggest: () => board.suggested(lesson.suggestion(played)),
      drafted: (groups) => {
        draft = groups;
        draw();
      },
    },
    shows: lesson.shows,
    showing: (view) => {
      const { text, cards } = lesson.advice(view, draft);
      const over = view.state.status === "finished" && board.playback.caughtUp && !view.fresh;
      drawFrame(over ? title() : text);
      return { pointed: view.live ? cards : [] };
    },
    ending: () => [
      h("h2", {}, t("lesson.done")),
      lesson.parting(options).map((text) => text && h("p.parting", {}, text)),
      button(t("lesson.play"), () => playBots(game), { class: "primary", icon: "play", "data-first": true }),
      offers(game.name, "rules") && button(t("home.rules"), link("rules", game.name), { icon: "book" }),
    ],
  });

  /** @param {string} move */
  function play(move) {
    const correction = lesson.correction(played, move);
    if (correction) return notify(correction);
    played.push((sending = move));
    draw();
    fetchState();
  }

  async function fetchState() {
    const answer = await requestAnywhere("/practice", {
      body: {
        game: game.name,
        rules,
        options: { ...options, ...lesson.needs },
        players: lesson.players,
        seat: 0,
        rounds: lesson.rounds(played),
      },
    }).catch(() => null);
    if (closed.aborted) return;
    if (!answer) {
      notify(t("link.offline"));
      return void pauseToRetry().then(fetchState);
    }
    const seats = answer.seats.map((seat, index) => ({
      ...seat,
      connected: true,
      bot: index === answer.seat ? null : "easy",
    }));
    const status = answer.to_act.length > 0 ? answer.status : "finished";
    [state, sending] = [{ ...answer, seats, status }, undefined];
    draw();
  }

  /** @param {string} advice */
  function drawFrame(advice) {
    nameTab(title());
    drawCoached(root, title(), advice, iconButton("close", t("lesson.leave"), link("home")), board.element);
  }

  function draw() {
    if (state) board.show(state, { resumeAt: 0, sending });
    else drawFrame(t("link.connecting"));
  }

  fetchState();
  return { draw, close: () => board.close() };
}
