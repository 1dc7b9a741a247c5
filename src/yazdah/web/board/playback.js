// Steps through a match's beats at a pace that people can follow, however fast its states arrive.

import { pace } from "../core/settings.js";

/** Someone who is further behind than this would rather see the table as it is now. */
const LONGEST_CATCH_UP = 30;
const SUMMARY_MS = 7000;

export class Playback {
  /** @type {Beat | undefined} */
  beat;
  /** The beat is still having its moment. */
  fresh = false;
  /** Summaries pass by themselves, for a viewer whom nobody is waiting for or whose clock runs. */
  unattended = false;
  /** @type {Beat[]} */
  #ahead = [];
  #timer = 0;
  #paused = false;
  #changed;

  /** @param {(arrived?: Beat) => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  get caughtUp() {
    return this.#ahead.length === 0;
  }

  /** @param {Beat[]} beats @param {number} resumeAt Where to begin, if nothing has been shown yet. */
  follow(beats, resumeAt) {
    const at = this.beat?.id ?? resumeAt;
    let rest = beats.filter(({ id }) => id >= at);
    // All of it has been seen before, so nothing needs its moment again.
    if (rest.length === 0 && !this.beat) this.beat = beats.at(-1);
    if (rest.length === 0 || rest.length > LONGEST_CATCH_UP) rest = beats.slice(-1);
    if (rest[0].id !== this.beat?.id) {
      this.#ahead = rest;
      return this.skip();
    }
    [this.beat, ...this.#ahead] = rest;
    if (this.fresh || this.#paused) this.#changed();
    else this.skip();
  }

  /** Ends the current beat's moment. */
  skip() {
    clearTimeout(this.#timer);
    let next = this.#ahead.shift();
    // Without pauses nobody would see the beats between, so they are only announced.
    while (next && !pace() && !next.summary && !this.caughtUp) {
      this.#show(next);
      next = this.#ahead.shift();
    }
    this.fresh = Boolean(next && (pace() || next.summary));
    if (!next) return this.#changed();
    this.#hold(next);
    this.#show(next);
  }

  /** While something lies over the table. The beat then has its whole moment again. @param {boolean} paused */
  pause(paused) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    if (paused) this.stop();
    else if (this.fresh && this.beat) this.#hold(this.beat);
    else this.skip();
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {Beat} beat */
  #hold({ summary, hold }) {
    if (!this.fresh || this.#paused || (summary && !this.unattended)) return;
    this.#timer = setTimeout(() => this.skip(), summary ? SUMMARY_MS : hold * pace());
  }

  /** @param {Beat} beat */
  #show(beat) {
    this.beat = beat;
    this.#changed(beat);
  }
}
