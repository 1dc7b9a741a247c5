// Writing down Chor Voli: each seat's groups, and the discards of those who want a review.

import { miniCards } from "../../../../web/art/cards.js";
import { h } from "../../../../web/core/dom.js";
import { signed, t } from "../../../../web/core/text.js";
import { DECK, deckPicker, fewPicker } from "../../../../web/real/picker.js";
import { strip } from "../../../../web/real/write/desk.js";
import { button } from "../../../../web/ui/controls.js";
import { GROUP_SIZE, isGroup, judge } from "../groups.js";
import { cardsIn, fourOf, HAND_SIZE, mayStop, readRound } from "./write/round.js";

/** @import { WrittenChorVoli } from "./write/round.js" */

/** @type {number | undefined} A seat that was picked out of turn. */
let picked;
let namingFour = false;

/** @param {WrittenChorVoli} round @param {string[]} names */
function prompt({ holdings, seat: usual, four, whole, surplus }, names) {
  const seat = picked ?? usual;
  const [{ groups, laid, fault }, name] = [holdings[seat], names[seat]];
  if (surplus) return t("chorvoli.write.surplus", { sum: signed(surplus) });
  if (four) return t("chorvoli.four", { name: names[four.seat] });
  if (namingFour) return t("chorvoli.write.which_four", { name });
  if (fault) return t(fault);
  const open = groups.findIndex((group) => group.length < GROUP_SIZE);
  if (!laid) return t("chorvoli.write.group", { name, n: open + 1 });
  if (whole[seat]) return t("chorvoli.write.whole", { name });
  return t("chorvoli.write.discards", { name, n: HAND_SIZE - cardsIn(holdings[seat]).length });
}

/** @param {WrittenChorVoli} round @param {Desk} desk @param {number} current */
function seatButtons({ holdings, whole }, { names, draw }, current) {
  const seatButton = (/** @type {string} */ name, /** @type {number} */ seat) => {
    const { laid, fault } = holdings[seat];
    const state = fault ? "wrong" : whole[seat] ? "whole" : laid ? "laid" : "open";
    function onclick() {
      picked = seat;
      draw();
    }
    return h(
      "button",
      { type: "button", "data-key": seat, "aria-pressed": seat === current, onclick },
      h("span", { dir: "auto" }, name.slice(1, -1)),
      h("small", { class: state }, t(`chorvoli.write.seat.${state}`, { n: cardsIn(holdings[seat]).length })),
    );
  };
  return h("div.write-seats", { role: "group", "aria-label": t("setup.players") }, names.map(seatButton));
}

/** @param {string[]} group @param {boolean} open */
function groupBox(group, open) {
  const full = group.length === GROUP_SIZE;
  const kind = isGroup(group) ? `kind.${judge(group)}` : "no_group";
  return h(
    "div",
    { class: full ? !isGroup(group) && "wrong" : open && "open" },
    miniCards(group),
    h("small", {}, full && t(`chorvoli.${kind}`)),
  );
}

/** A score may be under nothing, which a phone's number keys cannot type. @param {RoundStart} start @param {Desk} desk */
function startingScore({ scores, options }, { names, startFrom }) {
  const rounds = Number(options.rounds);
  if (!startFrom || rounds === 1) return null;
  /** @param {number} seat @param {1 | -1} by */
  function step(seat, by) {
    const score = Math.max(-rounds, Math.min(scores[seat] + by, (names.length - 1) * rounds));
    const label = t(by > 0 ? "chorvoli.write.more" : "chorvoli.write.less", { name: names[seat] });
    const onclick = () => startFrom?.(scores.map((each, place) => (place === seat ? score : each)));
    return h("button.button", { type: "button", "data-key": by, "aria-label": label, onclick }, by > 0 ? "+" : "−");
  }
  return h(
    "details.panel.write-start",
    {},
    h("summary", {}, t("real.start")),
    names.map((name, seat) =>
      h("div", {}, h("span", {}, name), step(seat, -1), h("output", {}, signed(scores[seat])), step(seat, 1)),
    ),
  );
}

/** @param {number[]} takers @param {string[]} names */
function coins(takers, names) {
  const line = (/** @type {number} */ taker, /** @type {number} */ coin) =>
    h("li", {}, `${t("chorvoli.showdown", { n: coin + 1 })}: ${t("chorvoli.won", { name: names[taker] })}`);
  return h("ol.panel.write-coins", {}, takers.map(line));
}

/** Once all have laid, only these few cards can be anyone's discards. @param {WrittenChorVoli} round @param {number} seat @param {(code: string) => void} pick */
function discardRow({ holdings, left, whole }, seat, pick) {
  const { discards } = holdings[seat];
  const offered = DECK.filter((code) => discards.includes(code) || (!whole[seat] && left.includes(code)));
  return fewPicker({ label: t("write.deck"), pick, cards: offered, chosen: discards });
}

function back() {
  const wasNaming = namingFour;
  [picked, namingFour] = [undefined, false];
  return wasNaming;
}

/** @type {WritePart<WrittenChorVoli>} */
export default {
  read: readRound,
  back,
  say: prompt,

  draw(round, desk) {
    const { holdings, four, takers, count, surplus } = round;
    const words = prompt(round, desk.names);
    if (four) return [strip(words, desk.undo, h("div.write-four", {}, miniCards(fourOf(four.rank)))), desk.result];

    const seat = picked ?? round.seat;
    const holding = holdings[seat];
    const own = cardsIn(holding);
    const others = holdings.filter((each) => each !== holding).flatMap(cardsIn);
    const blocked = Boolean(holding.fault || surplus) || own.length === HAND_SIZE;
    const open = holding.laid || blocked ? -1 : holding.groups.findIndex((group) => group.length < GROUP_SIZE);
    /** @param {string} what @param {string[]} more */
    function tap(what, ...more) {
      back();
      desk.tap(what, seat, ...more);
    }
    function nameFour() {
      namingFour = !namingFour && !surplus;
      desk.draw();
    }
    const pick = (/** @type {string} */ code) => tap(own.includes(code) ? "back" : "card", code);
    const label = t("write.deck");
    const deck = namingFour
      ? deckPicker({ label, pick: (code) => tap("four", code[0]) })
      : deckPicker({ label, pick, chosen: own, used: blocked ? DECK : others });
    const hint = h("p.hint", {}, t("chorvoli.write.take_back"));
    const groups = h(
      "div.write-groups",
      {},
      holding.groups.map((group, place) => groupBox(group, place === open)),
    );
    const top = strip(words, desk.undo, seatButtons(round, desk, seat), groups);
    if (count) {
      const mend = h("details.write-mend", {}, h("summary", {}, t("chorvoli.write.mend")), h("div.stack", {}, hint, deck));
      return [top, discardRow(round, seat, pick), desk.result, coins(takers, desk.names), mend];
    }
    const stop = () => mayStop(holding) && tap("done");
    return [
      top,
      deck,
      h(
        "div.pairs",
        {},
        button(t("chorvoli.write.done"), stop, { "aria-disabled": !mayStop(holding) }),
        button(t("chorvoli.write.four"), nameFour, { "aria-pressed": namingFour }),
      ),
      hint,
      startingScore(round.start, desk),
    ];
  },
};
