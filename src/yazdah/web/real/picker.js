// The deck, or a few of its cards, under a thumb: one tap names a card.

import { card, keyPicture } from "../art/cards.js";
import { all, h } from "../core/dom.js";
import { cardName, t } from "../core/text.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = [..."SHCD"];
/** Seven keys are the most that stay a finger wide on the narrowest phone, so a suit takes two rows. */
const ACROSS = 7;

export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** The deck's one stop for Tab. */
let resting = DECK[0];
let lastPicked = "";

/** @param {string} code @param {string} key */
function neighbour(code, key) {
  const place = DECK.indexOf(code);
  const upper = place % RANKS.length < ACROSS;
  const short = RANKS.length - ACROSS;
  // Nothing lies under a seven or above it but the kings.
  const seven = place % RANKS.length === short;
  /** @type {Record<string, number>} */
  const places = {
    ArrowLeft: place - 1,
    ArrowRight: place + 1,
    ArrowDown: place + (upper && !seven ? ACROSS : short),
    ArrowUp: place - (upper && !seven ? short : ACROSS),
    Home: 0,
    End: -1,
  };
  return key in places ? DECK.at(places[key] % DECK.length) : undefined;
}

/** @param {KeyboardEvent} event */
function moveAbout(event) {
  const next = neighbour(resting, event.key);
  if (!next) return;
  event.preventDefault();
  all(`[data-card="${next}"]`, /** @type {Element} */ (event.currentTarget))[0].focus();
}

/** @param {string} code @param {HTMLElement} focused */
function rest(code, focused) {
  resting = code;
  for (const key of all(".deck-key")) key.tabIndex = key === focused ? 0 : -1;
}

/** The second half of a double tap must not take back the first. @param {string} code @param {() => unknown} pick */
const picking = (code, pick) => (/** @type {MouseEvent} */ event) => {
  const again = event.detail > 1 && code === lastPicked;
  lastPicked = code;
  if (!again) pick();
};

/** Where only a few cards can be meant. @param {{label: string, pick: (code: string) => void, cards: string[], chosen: string[]}} few */
export function fewPicker({ label, pick, cards, chosen }) {
  /** @param {string} code */
  function key(code) {
    const lit = chosen.includes(code);
    return card(code, { class: lit && "lit", "aria-pressed": lit, onclick: picking(code, () => pick(code)) });
  }
  return h("div.few-cards", { role: "group", "aria-label": label }, cards.map(key));
}

/**
 * `used` cards are greyed and do nothing. `chosen` ones are lit, and may be picked again to take them back.
 * @param {{label: string, pick: (code: string) => void, used?: string[], chosen?: string[]}} deck
 */
export function deckPicker({ label, pick, used = [], chosen }) {
  /** @param {string} code */
  function key(code) {
    const lit = chosen?.includes(code);
    const gone = !lit && used.includes(code);
    return h(
      `button.deck-key.suit-${code[1]}`,
      {
        type: "button",
        "data-key": code,
        "data-card": code,
        "aria-label": cardName(code),
        "aria-disabled": gone,
        "aria-pressed": lit,
        tabindex: code === resting ? 0 : -1,
        onclick: picking(code, () => gone || pick(code)),
        onfocus: (/** @type {{target: HTMLElement}} */ { target }) => rest(code, target),
      },
      keyPicture(code),
    );
  }
  const suit = (/** @type {string} */ name) =>
    h(
      "div.deck-suit",
      { role: "group", "aria-label": t(`suit.${name}`), "data-key": name },
      RANKS.map((rank) => key(rank + name)),
    );
  return h("div.deck", { role: "group", "aria-label": label, onkeydown: moveAbout }, SUITS.map(suit));
}
