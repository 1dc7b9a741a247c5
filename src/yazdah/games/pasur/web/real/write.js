// Writing down Pasur: the pool's four cards, then each card as it is played.

import { card, cardName, cardNames, miniCards } from "../../../../web/art/cards.js";
import { all, h, range } from "../../../../web/core/dom.js";
import { digits, t } from "../../../../web/core/text.js";
import { DECK, deckPicker } from "../../../../web/real/picker.js";
import { strip } from "../../../../web/real/write/desk.js";
import { button } from "../../../../web/ui/controls.js";
import { movePicture, parseMove } from "../moves.js";
import { cardsOf, HAND_SIZE, mayOpen, PLAYS, POOL_SIZE, readRound } from "./write/round.js";

/** @import { WrittenPasur } from "./write/round.js" */

const TAKEN_SHOWN = 4;

/** @type {{place: number, how: "replace" | "insert"} | undefined} The card that is being mended. */
let mending;

/** @param {WrittenPasur} round @param {string[]} names */
function prompt({ cards, choices, toAct, count, early, plays, start }, names) {
  if (mending) return t(`pasur.write.${mending.how}`, { card: cardName(cards[mending.place]) });
  if (cards.length < POOL_SIZE) return t("pasur.write.pool", { n: POOL_SIZE - cards.length });
  if (choices.length) return t("pasur.write.choose", { name: names[toAct], card: cardName(choices[0]) });
  if (count) return t(early ? "pasur.count.early" : "pasur.count.title", { n: start.number });
  const size = HAND_SIZE * names.length;
  const n = Math.floor(plays.length / size) + 1;
  return t("pasur.write.play", { name: names[toAct], n, of: PLAYS / size });
}

/** @param {PasurPlay} play @param {string[]} names */
function told({ seat, move, sur }, names) {
  const { card, taken } = parseMove(move);
  const values = { name: names[seat], card: cardName(card), taken: cardNames(taken) };
  return `${t(taken.length ? "pasur.took" : "pasur.laid", values)} ${sur ? t(`pasur.sur.${sur}`) : ""}`;
}

/** @param {PasurPlay} play @param {string[]} names */
const playLine = ({ seat, move, sur }, names) => [
  h("span.write-who", {}, names[seat]),
  sur && h("b", {}, t(`pasur.sur.${sur}`)),
  movePicture(move, TAKEN_SHOWN),
];

/** @param {WrittenPasur} round @param {Desk} desk */
function entry({ start, taps, cards, choices, count, early }, desk) {
  /** @param {Tap} tap */
  function tap(...tap) {
    mending = undefined;
    desk.tap(...tap);
  }
  if (!mending && choices.length) {
    const choice = (/** @type {string} */ move) =>
      h(
        "button.button",
        {
          type: "button",
          "data-key": move,
          "aria-label": t("pasur.take", { cards: cardNames(parseMove(move).taken) }),
          onclick: () => tap("take", move),
        },
        miniCards(parseMove(move).taken),
      );
    return h("div.write-choices", { role: "group", "aria-label": t("pasur.choose") }, choices.map(choice));
  }
  if (!mending && count) return [desk.result, early && button(t("pasur.write.play_on"), () => tap("play_on"))];

  /** @param {string} code @returns {Tap} */
  const tapFor = (code) => (mending ? [mending.how, mending.place, code] : ["card", code]);
  const taken = mending?.how === "replace" ? [cards[mending.place]] : cards;
  const used = DECK.filter(
    (code) => taken.includes(code) || !mayOpen(start.options, cardsOf([...taps, tapFor(code)])),
  );
  return deckPicker({ label: t("write.deck"), used, pick: (code) => tap(...tapFor(code)) });
}

/** What else can be wrong with a card than that it was another. @param {WrittenPasur} round @param {Desk} desk */
function remedies({ cards, plays }, desk) {
  if (!mending) return null;
  const { place, how } = mending;
  /** @param {string} key @param {Tap} tap */
  const remedy = (key, ...tap) =>
    button(t(key), () => {
      mending = undefined;
      desk.tap(...tap);
    });
  function insert() {
    mending = { place, how: "insert" };
    desk.draw();
  }
  const isPlay = how === "replace" && place >= POOL_SIZE;
  return h(
    "div.write-remedies",
    {},
    isPlay && plays[place - POOL_SIZE]?.hadChoice && remedy("pasur.write.other_capture", "take", cards[place]),
    isPlay && cards.length < DECK.length && button(t("pasur.write.missed"), insert),
    isPlay && remedy("pasur.write.remove", "remove", place),
    button(t("pasur.write.keep"), () => [back(), desk.draw()]),
  );
}

/** Each card so far, to be tapped and mended. @param {WrittenPasur} round @param {Desk} desk */
function history({ cards, plays }, desk) {
  /** @param {number} place */
  function line(place) {
    const play = plays[place - POOL_SIZE];
    function onclick() {
      mending = { place, how: "replace" };
      desk.draw();
      scrollTo(0, 0);
      all(".deck-key[tabindex='0']")[0].focus({ preventScroll: true });
    }
    const where = place < POOL_SIZE ? t("pasur.pool") : digits(place - POOL_SIZE + 1);
    const content = play ? playLine(play, desk.names) : [h("span.write-who"), miniCards([cards[place]])];
    return h("li", {}, h("button.write-line", { type: "button", onclick }, h("small", {}, where), content));
  }
  return (
    cards.length > 0 &&
    h(
      "details.panel.write-history",
      {},
      h("summary", {}, t("pasur.write.mend")),
      h("ol", { reversed: true }, range(cards.length).reverse().map(line)),
    )
  );
}

function back() {
  const wasMending = Boolean(mending);
  mending = undefined;
  return wasMending;
}

/** @type {WritePart<WrittenPasur>} */
export default {
  read: readRound,
  back,

  say(round, names) {
    const last = round.plays.at(-1);
    return `${last && !round.choices.length ? told(last, names) : ""} ${prompt(round, names)}`;
  },

  draw(round, desk) {
    const { pool, plays, cards, count, early, lastTaker } = round;
    // Another tab may have taken the card back.
    if (mending && mending.place >= cards.length) back();
    const last = plays.at(-1);
    const leftovers = count && !early && pool.length > 0;
    const caption = leftovers
      ? t("pasur.leftovers", { name: desk.sides[lastTaker] })
      : cards.length < POOL_SIZE && t("pasur.write.no_jack");
    return [
      strip(
        prompt(round, desk.names),
        desk.undo,
        h(
          "div.write-pool",
          { role: "group", "aria-label": t("pasur.pool") },
          pool.map((code) => h("span", { "data-key": code }, card(code))),
        ),
        h("div.write-line.write-last", {}, caption || (last && playLine(last, desk.names))),
      ),
      remedies(round, desk),
      entry(round, desk),
      history(round, desk),
    ];
  },
};
