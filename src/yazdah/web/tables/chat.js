// A table's chat: its latest lines, and the one that is on its way.

import { randomHex, Refusal } from "../core/api.js";

const CHAT_ERRORS = ["bad_chat", "chat_full", "too_fast"];

export class Chat {
  /** @type {ChatLine[]} */
  lines = [];
  /** @type {{id: string, resolve(): void, reject(refusal: Refusal): void} | undefined} */
  #saying;
  #outbox;

  /** @param {import("./outbox.js").Outbox} outbox */
  constructor(outbox) {
    this.#outbox = outbox;
  }

  /** @param {string} text @returns {Promise<void>} */
  say(text) {
    return new Promise((resolve, reject) => {
      this.#saying = { id: randomHex(), resolve, reject };
      this.#outbox.post({ type: "say", text, id: this.#saying.id }, () => true);
    });
  }

  /** @param {ChatLine[]} lines */
  take(lines) {
    this.lines = lines;
    if (lines.some(({ id }) => id === this.#saying?.id)) this.endSaying();
  }

  /** Whether an error is the answer to the line that is on its way. @param {string} code */
  isRefusal(code) {
    return Boolean(this.#saying) && CHAT_ERRORS.includes(code);
  }

  /** @param {string} [refusal] */
  endSaying(refusal) {
    this.#outbox.drop(({ type }) => type === "say");
    if (refusal) this.#saying?.reject(new Refusal(refusal));
    else this.#saying?.resolve();
    this.#saying = undefined;
  }
}
