// A game's board in motion: its beats in turn, with their sounds, announcements and summaries.

import { h, patch } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { playSound } from "../ui/sound.js";
import { keepFocus, moveFocus, restFocus, wakeFocus } from "./keys.js";
import { Playback } from "./playback.js";

/**
 * @typedef {object} Owner
 * @property {BoardControls} controls
 * @property {(view: BoardView) => Partial<BoardView> | void} showing Called before each drawing, which it may add to.
 * @property {() => Child} ending What to show once the match is over.
 * @property {(beat: Beat) => boolean} [shows]
 */

export class AnimatedBoard {
  #surface = h("div.board");
  #overlay = h("div.overlay");
  #listening = new AbortController();
  #dialogs = new MutationObserver(() => this.#pauseBehindDialog());
  /** The last tap put a summary away. */
  #wentOn = false;
  /** @type {State | undefined} */
  #state;
  /** @type {string | undefined} */
  #sending;
  #board;
  #game;
  #owner;

  element = h(
    "div.stage",
    { "data-own": true, tabindex: -1, onkeydown: moveFocus },
    this.#surface,
    this.#overlay,
  );
  /** The viewer may move now. */
  live = false;
  playback = new Playback((arrived) => this.#draw(arrived));

  /** @param {GameModule} game @param {Owner} owner */
  constructor(game, owner) {
    this.#game = game;
    this.#owner = owner;
    this.#board = game.createBoard(this.#surface, owner.controls);
    const { signal } = this.#listening;
    this.#dialogs.observe(document.body, { childList: true });
    this.#pauseBehindDialog();
    this.element.addEventListener("keydown", (event) => wakeFocus(event, this.element), { signal });
    this.element.addEventListener("click", (event) => this.#dropSecondTap(event), { signal, capture: true });
    // A click rather than a press: the tap that skips must not go on to play a card.
    this.#surface.addEventListener("click", () => this.#hurry(), { signal });
    addEventListener(
      "keydown",
      (event) => {
        if (event.key === "Escape" && !document.querySelector("dialog")) this.#hurry();
      },
      { signal },
    );
  }

  /** @param {State} state @param {{resumeAt: number, sending?: string, attended?: boolean}} position */
  show(state, { resumeAt, sending, attended }) {
    this.#state = state;
    this.#sending = sending;
    this.playback.unattended = !attended && state.status === "playing" && (state.seat === null || state.clock !== null);
    const { shows = () => true } = this.#owner;
    const beats = this.#game.beats(state).filter(shows);
    const gaveUp = state.seat !== null && state.resigned === state.seat;
    this.playback.follow(gaveUp ? beats.slice(-1) : beats, resumeAt);
  }

  /** @param {string} move */
  suggested(move) {
    this.#board.suggested?.(move);
  }

  close() {
    this.playback.stop();
    this.#listening.abort();
    this.#dialogs.disconnect();
  }

  #pauseBehindDialog() {
    this.playback.pause(Boolean(document.querySelector("dialog")));
  }

  #goOn() {
    this.#wentOn = true;
    restFocus(this.element);
    this.playback.skip();
  }

  /** A double tap on a summary's button must not reach what lay under it. @param {MouseEvent} event */
  #dropSecondTap(event) {
    const second = this.#wentOn && event.detail > 1;
    this.#wentOn = false;
    if (!second) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #hurry() {
    if (this.playback.fresh && !this.playback.beat?.summary) this.playback.skip();
  }

  /** @param {Beat} [arrived] */
  #draw(arrived) {
    const state = this.#state;
    const { beat, fresh, caughtUp } = this.playback;
    if (!state || !beat) return;
    const summary = fresh && beat.summary;
    const live = caughtUp && !summary && !this.#sending && state.to_act.some((seat) => seat === state.seat);
    const wasLive = this.live;
    this.live = live;
    const view = { state, beat, live, fresh, sending: this.#sending };
    this.#board.draw({ ...view, ...this.#owner.showing(view) });

    const over = state.status === "finished" && caughtUp;
    const onward = () =>
      button(t(over ? "table.see_result" : "table.go_on"), () => this.#goOn(), {
        class: "primary",
        "data-first": true,
        "data-key": "onward",
      });
    const sheet = summary
      ? [scroller(summary()), onward()]
      : over && !fresh && scroller(this.#owner.ending());
    patch(this.#overlay, sheet && h("div.sheet", { "data-key": summary ? beat.id : "ending" }, sheet));
    this.#surface.inert = Boolean(sheet);
    keepFocus(this.element);

    if (arrived) announce(arrived.say);
    if (arrived?.sound && !document.hidden) playSound(arrived.sound);
    if (live && !wasLive) announce(t("table.your_turn"));
  }
}

/** @param {Child} content */
const scroller = (content) =>
  h("div.sheet-body.stack", { tabindex: 0, role: "group", "aria-label": t("table.summary") }, content);
