// Between two people's turns on one device, no hand is shown until the next of them asks.

import { seatName } from "../board/names.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";

/** The button waits this long, or the second half of a double tap on what came before it would show a hand. */
const DOUBLE_TAP_MS = 600;

export class HandOver {
  #timer = 0;
  #isDue = false;

  /** @param {(seat: number) => void} show @param {() => void} changed */
  constructor(show, changed) {
    this.show = show;
    this.changed = changed;
  }

  /** @param {State} state @param {boolean} isIdle The board has shown all that there is to show. */
  drawn = (state, isIdle) => {
    const seat = state.to_act.find((each) => !state.seats[each].bot);
    if (!isIdle || state.seat !== null || seat === undefined) {
      clearTimeout(this.#timer);
      [this.#timer, this.#isDue] = [0, false];
      return null;
    }
    this.#timer ||= setTimeout(() => [(this.#isDue = true), this.changed()], DOUBLE_TAP_MS);
    return (
      this.#isDue &&
      h(
        "div.hand-over",
        { "data-key": `hand-over-${seat}` },
        h("p", { role: "status" }, t("device.pass", { name: seatName(state, seat) })),
        button(t("device.show"), () => this.show(seat), { class: "primary", icon: "cards" }),
      )
    );
  };
}
