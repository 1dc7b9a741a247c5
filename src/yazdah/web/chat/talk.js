// A table's chat: a panel in the waiting room, and in a match a dock beside or below the board.

import { seatName } from "../board/names.js";
import { errorText, Refusal } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h, range } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { digits, t } from "../core/text.js";
import { button, iconButton } from "../ui/controls.js";
import { panel } from "../ui/layout.js";
import { openMuting } from "./mute.js";
import { hearing, note, notesOf } from "./notes.js";
import { openReactions, showReaction } from "./reactions.js";

/** The room that is left is shown once it is this little. */
const COUNTED_FROM = 30;
const DRAWINGS = {
  chat: "M4 5h16v11H10l-4 4v-4H4Z",
  send: "M4 4l17 8-17 8 3-8ZM7 12h7",
  mute: "M3 9h4l5-4v14l-5-4H3ZM16 9l5 6M21 9l-5 6",
};

/** @param {keyof typeof DRAWINGS} name */
const drawing = (name) =>
  h(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: DRAWINGS[name] }));

/** @param {keyof typeof DRAWINGS} name @param {string} label @param {Record<string, any>} attributes @param {Child} [badge] */
const control = (name, label, attributes, badge) =>
  h(
    "button.button.round",
    { type: "button", "aria-label": label, title: label, "data-key": name, ...attributes },
    drawing(name),
    badge,
  );

const field = () => /** @type {HTMLInputElement | null} */ (document.querySelector(".chat input"));
const reveal = () => document.querySelector(".chat.docked")?.scrollIntoView({ block: "end" });

/** As the server counts it. @param {string} draft */
const roomLeft = (draft) => catalogue.chat_length - [...draft.trim().replace(/\s+/g, " ")].length;

export class Talk {
  #docked = false;
  #sending = false;
  /** The code of the last refusal. */
  #refusal = "";
  /** The number of the last line given to a screen reader. @type {number | undefined} */
  #announced;
  #table;
  #changed;

  /** @param {Table} table @param {() => void} changed @param {AbortSignal} signal */
  constructor(table, changed, signal) {
    this.#table = table;
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => this.#state && changed(), { signal });
    // A phone's keyboard has come up.
    visualViewport?.addEventListener("resize", () => document.activeElement === field() && reveal(), { signal });
  }

  get open() {
    return this.#docked && Boolean(this.#state);
  }

  /** The table's state, if the visitor may talk there. */
  get #state() {
    return this.#company?.strangers ? null : this.#company;
  }

  /** The table's state, if the visitor sits there with other people. */
  get #company() {
    const { state } = this.#table;
    return state && !this.#table.here && state.seat !== null && state.seats.filter(({ bot }) => !bot).length > 1 ? state : null;
  }

  /** Takes in new lines. Call it before drawing. */
  follow() {
    const state = this.#state;
    if (!state) return;
    const { read } = notesOf(state);
    const last = this.#table.chat.at(-1)?.number ?? 0;
    for (const { seat, text } of this.#newLines(state, Math.max(read, this.#announced ?? 0)))
      announce(`${seatName(state, seat)}: ${text}`);
    this.#announced = last;
    const shown = (this.#docked || state.status === "waiting") && !document.hidden;
    if (shown && last > read) note(state, { read: last });
  }

  /** @param {number} seat @param {string} reaction */
  showReaction(seat, reaction) {
    const { state } = this.#table;
    if (state && hearing(state)(seat)) showReaction(state, seat, reaction);
  }

  /** Someone who is typing as the match begins goes on typing, and plays no card by it. @param {() => void} draw */
  keepTyping(draw) {
    const before = field();
    const typing = before !== null && document.activeElement === before;
    this.#docked ||= typing && !before.closest(".docked");
    draw();
    if (typing && field() !== before) field()?.focus();
  }

  button() {
    const state = this.#company;
    if (!state) return null;
    if (state.strangers) {
      const mute = () => button(t("chat.mute"), () => openMuting(this.#table, state, this.#changed), { class: "quiet" });
      return iconButton("smile", t("table.react"), () => openReactions(this.#table, mute()));
    }
    const n = this.#newLines(state, notesOf(state).read).length;
    return control(
      "chat",
      n ? t("chat.unread", { n }) : t("chat.title"),
      { "aria-expanded": this.#docked, onclick: () => this.#setDocked(!this.#docked) },
      n > 0 && h("span.unread", {}, digits(n)),
    );
  }

  panel() {
    const state = this.#state;
    return state && panel(t("chat.title"), h("div.chat", {}, this.#parts(state)));
  }

  dock() {
    const state = this.#state;
    if (!state || !this.#docked) return null;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      event.stopPropagation();
      if (event.key === "Escape" && !event.isComposing) this.#setDocked(false);
    };
    const close = iconButton("close", t("chat.close"), () => this.#setDocked(false));
    return h("aside.chat.docked", { "aria-label": t("chat.title"), onkeydown }, this.#parts(state, close));
  }

  /** @param {State} state @param {number} after */
  #newLines(state, after) {
    const hears = hearing(state);
    return this.#table.chat.filter(({ number, seat }) => number > after && seat !== state.seat && hears(seat));
  }

  /** @param {boolean} docked */
  #setDocked(docked) {
    if (!docked) /** @type {HTMLElement | null} */ (document.querySelector("[data-key=chat]"))?.focus();
    this.#docked = docked;
    this.#changed();
    // On a phone that would raise the keyboard for someone who only wants to read.
    if (matchMedia("(hover: hover)").matches) field()?.focus();
    reveal();
  }

  /** @param {State} state @param {Child} [close] */
  #parts(state, close) {
    const hears = hearing(state);
    const muting = !range(state.seats.length).every(hears);
    const lines = this.#table.chat
      .filter(({ seat }) => hears(seat))
      .map(({ number, seat, text }) =>
        h(
          "li",
          { "data-key": number, class: seat === state.seat && "own" },
          h("b", {}, seatName(state, seat)),
          h("span", { dir: "auto" }, text),
        ),
      );
    const { draft } = notesOf(state);
    const input = h("input", {
      dir: draft ? "auto" : undefined,
      value: draft,
      placeholder: t("chat.write"),
      "aria-label": t("chat.write"),
      "aria-describedby": "chat-status",
      autocomplete: "off",
      enterkeyhint: "send",
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => this.#type(state, target.value),
    });
    const onsubmit = (/** @type {Event} */ event) => [event.preventDefault(), this.#send(state)];
    // Leaving the focus in the field keeps a phone's keyboard up.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    return [
      h(
        "div.chat-lines",
        { tabindex: 0, role: "group", "aria-label": t("chat.lines") },
        lines.length > 0 ? h("ol", {}, lines) : h("p.hint", {}, t(muting ? "chat.muted" : "chat.empty")),
      ),
      h(
        "div.chat-tools",
        {},
        close,
        control("mute", t(muting ? "chat.muting" : "chat.mute"), {
          class: muting && "on",
          onclick: () => openMuting(this.#table, state, this.#changed),
        }),
      ),
      h("p.chat-status.hint", { id: "chat-status", role: "status" }, this.#status(draft)),
      h(
        "form",
        { onsubmit },
        iconButton("smile", t("table.react"), () => openReactions(this.#table)),
        input,
        control("send", t("chat.send"), { type: "submit", onmousedown }),
      ),
    ];
  }

  /** @param {string} draft */
  #status(draft) {
    const room = roomLeft(draft);
    if (room < 0) return t("chat.too_long", { n: -room, most: catalogue.chat_length });
    if (this.#refusal) return this.#refusal === "too_fast" ? t("chat.too_fast") : errorText(this.#refusal);
    if (this.#sending && this.#table.connection !== "online") return t("chat.later");
    return room <= COUNTED_FROM && t("chat.room", { n: room });
  }

  /** @param {State} state @param {string} draft */
  #type(state, draft) {
    this.#refusal = "";
    note(state, { draft });
    this.#changed();
  }

  /** The words stay in the field until the table has them. @param {State} state */
  async #send(state) {
    const { draft } = notesOf(state);
    if (this.#sending || !draft.trim() || roomLeft(draft) < 0) return;
    [this.#sending, this.#refusal] = [true, ""];
    this.#changed();
    try {
      await this.#table.say(draft);
      const since = notesOf(state).draft;
      note(state, { draft: since.startsWith(draft) ? since.slice(draft.length) : since });
      document.querySelector(".chat-lines")?.scrollTo(0, 0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = error.code;
    } finally {
      this.#sending = false;
      this.#changed();
    }
  }
}
