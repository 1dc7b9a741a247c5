// A game's lesson: a prepared deal, played through the server's own rules, with advice at each step.

import { AnimatedBoard } from "../board/animated.js";
import { request } from "../core/api.js";
import { modules, offers } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { pauseToRetry } from "../core/loading.js";
import { link } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { playBots } from "../tables/index.js";
import { button, iconButton } from "../ui/controls.js";
import { drawCoached } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @type {OpenScreen} */
export default function lessonScreen(root, { game, closed }) {
  const lesson = /** @type {Lesson} */ (modules[game.name].lesson);
  /** @type {string[]} */
  const played = [];
  /** @type {string[][]} */
  let draft = [];
  /** @type {State | undefined} */
  let state;
  /** @type {string | undefined} */
  let sending;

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
      drawFrame(text);
      return { pointed: view.live ? cards : [] };
    },
    ending: () => [
      h("div.emblem"),
      h("h2", {}, t("lesson.done")),
      h("p", {}, t(`${game.name}.lesson.done`)),
      button(t("lesson.play"), () => playBots(game), { class: "primary", icon: "play", "data-first": true }),
      offers(game.name, "rules") && button(t("home.rules"), link("rules", game.name), { icon: "book" }),
    ],
  });

  /** @param {string} move */
  function play(move) {
    if (!lesson.accepts(played, move)) return notify(t("lesson.try_marked"));
    played.push((sending = move));
    draw();
    fetchState();
  }

  async function fetchState() {
    const answer = await request("/practice", {
      body: { game: game.name, ...lesson.setup, rounds: lesson.rounds(played) },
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
    [state, sending] = [{ ...answer, seats }, undefined];
    draw();
  }

  /** @param {string} advice */
  function drawFrame(advice) {
    const title = t("lesson.title", { game: t(`${game.name}.title`) });
    nameTab(title);
    drawCoached(root, title, advice, iconButton("close", t("lesson.leave"), link("home")), board.element);
  }

  function draw() {
    if (state) board.show(state, { resumeAt: 0, sending });
    else drawFrame(t("link.connecting"));
  }

  fetchState();
  return { draw, close: () => board.close() };
}
