// The places for cards: the hand, the pool, a pile.

import { miniCards } from "../../art/cards.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/text.js";

/** With `choose`, each is a button that makes the deck fill it.
 * @param {CardBox[]} boxes @param {Given} given @param {string} [filling] @param {(name: string) => void} [choose]
 */
export function cardBoxes(boxes, given, filling, choose) {
  /** @param {CardBox} box */
  function box({ name, label }) {
    const pressed = { type: "button", "aria-pressed": name === filling, onclick: () => choose?.(name) };
    return h(
      choose ? "button.card-box" : "div.card-box",
      { "data-key": name, class: name.startsWith("pile") && "pile-box", ...(choose && pressed) },
      h("b", {}, label),
      given[name].length > 0
        ? miniCards(given[name])
        : h("span.hint", {}, t(name === filling ? "advice.tap" : choose ? "advice.fill" : "advice.empty")),
    );
  }
  return h("div.card-boxes", {}, boxes.map(box));
}
