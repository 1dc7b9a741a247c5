// A game's lesson: a prepared deal, played through the server's own rules, with advice at each step.

import { Stage } from "../board/animated.js";
import { request } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { attempt, notify } from "../core/notices.js";
import { playBots } from "../core/setups.js";
import { t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { heading } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

const RETRY_MS = 2500;

/** @param {HTMLElement} root @param {GameInfo} game @returns {PageScreen} */
export function lessonScreen(root, game) {
  const { lesson } = modules[game.name];
  /** @type {string[]} */
  const played = [];
  /** @type {string[][]} */
  let draft = [];
  /** @type {State | undefined} */
  let state;
  /** @type {string | undefined} */
  let sending;
  let open = true;

  const stage = new Stage(modules[game.name], {
    controls: {
      play,
      suggest: () => stage.table.suggested(lesson.suggestion(played)),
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
      button(t("lesson.play"), () => attempt(() => playBots(game)), {
        class: "primary",
        icon: "play",
        "data-first": true,
      }),
      button(t("home.rules"), `/#/rules/${game.name}`, { icon: "book" }),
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
    /** @type {State | null} */
    const answer = await request("/practice", {
      body: { game: game.name, ...lesson.setup, rounds: lesson.rounds(played) },
    }).catch(() => null);
    if (!open) return;
    if (!answer) {
      notify(t("link.offline"));
      return void setTimeout(fetchState, RETRY_MS);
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
    const coach = h(
      "header.bar.coach",
      {},
      h("div.unseen", {}, heading(title)),
      h("p", { role: "status" }, advice),
      iconButton("close", t("lesson.leave"), "/"),
    );
    patch(root, h("div.play.lesson", {}, coach, h("main", {}, stage.element)));
  }

  function draw() {
    if (state) stage.show(state, { resumeAt: 0, sending });
    else drawFrame(t("link.connecting"));
  }

  fetchState();
  return {
    draw,
    close() {
      open = false;
      stage.close();
    },
  };
}
