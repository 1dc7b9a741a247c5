// Draws a Chor Voli table in each phase of a round.

import { card, cardBack, miniCards } from "../../../web/art/cards.js";
import { icon } from "../../../web/art/icons.js";
import { roomGauge } from "../../../web/art/room.js";
import { carpet, drawBoard, prompt } from "../../../web/board/carpet.js";
import { about, plainName, seatName } from "../../../web/board/names.js";
import { placeOf, nameplate } from "../../../web/board/seats.js";
import { h, range } from "../../../web/core/dom.js";
import { listOf, t } from "../../../web/core/text.js";
import { createArranger } from "./arranger.js";
import { whyWon } from "./grounds.js";
import { GROUP_SIZE, GROUPS, sorted } from "./groups.js";
import { fourCards } from "./sheets.js";
import { dropSpentDraft } from "./storage.js";

/** @typedef {BoardView<ChorVoliState, ChorVoliBeat>} View */

/** @param {View} view @param {number} seat */
function seatNameplate({ state, beat: { phase, source, decided, showdown } }, seat) {
  const four = source.four_of_a_kind;
  const coins = four
    ? GROUPS * Number(four.seat === seat)
    : source.showdowns.slice(0, decided).filter(({ winner }) => winner === seat).length;
  const laid = source.has_laid[seat];
  const arranging = phase === "arranging" && state.resigned === null;
  const details = arranging
    ? h(
        "p.seat-note",
        { dir: document.dir },
        laid && icon("check"),
        h("span", {}, t(laid ? "chorvoli.has_laid" : "chorvoli.thinking")),
      )
    : h(
        "p.seat-note",
        { role: "img", "aria-label": t("chorvoli.coins", { n: coins }) },
        range(coins).map(() => h("span.coin")),
      );
  const score = source.scores[seat] + (phase === "counted" ? (source.points?.[seat] ?? 0) : 0);
  const acting = arranging ? !laid : (four?.seat ?? (phase === "won" && showdown?.winner)) === seat;
  return nameplate(state, seat, { score, acting, details });
}

/** @param {View} view @param {Showdown} showdown */
function showdownParts(view, showdown) {
  const { shown, winner, leader } = showdown;
  const { state, beat } = view;
  const decided = beat.phase !== "showing";
  /** @param {number} seat */
  function group(seat) {
    const order = shown.findIndex((each) => each.seat === seat);
    const { cards = [], kind = "" } = shown[order] ?? {};
    const won = decided && seat === winner;
    return h(
      "div.group",
      {
        class: [placeOf(state, seat), decided ? (won ? "winner" : "beaten") : "turning"],
        "data-key": `${beat.round}-${beat.decided - Number(decided)}-${seat}`,
        vars: { order: Math.max(order, 0) },
      },
      h(
        "div.group-cards",
        {},
        sorted(cards, "rank").map((code) => card(code)),
      ),
      h(
        "p.group-label",
        { dir: document.dir },
        won && h("span.coin"),
        h("bdi", {}, plainName(state, seat)),
        h("span", {}, t(kind ? `chorvoli.kind.${kind}` : "chorvoli.sits_out")),
      ),
    );
  }
  const next = beat.decided + Number(!decided);
  const coming = beat.source.showdowns
    .slice(next)
    .flatMap((later) => later.shown.filter(({ seat }) => seat === state.seat));
  return [
    carpet(view, h("div.groups.shown", {}, range(state.seats.length).map(group))),
    prompt(
      decided ? about("chorvoli.wins", state, winner) : about("chorvoli.leads", state, leader),
      decided && winner === state.seat,
    ),
    h("p.grounds", { dir: document.dir }, decided && whyWon(showdown, state.options)),
    h(
      "div.coming",
      { role: "group", "aria-label": t("chorvoli.coming") },
      coming.map(({ cards }) => miniCards(sorted(cards, "rank"))),
    ),
  ];
}

/** @param {View} view @param {{seat: number, rank: string}} four */
function fourOfAKindParts(view, { seat, rank }) {
  const cards = fourCards(rank).map((code) =>
    card(code, { class: "lit", "data-moves": true, "data-from": seat }),
  );
  return [
    carpet(
      view,
      h(
        "div.four",
        {},
        h("strong", { dir: document.dir }, t("chorvoli.four_title")),
        h("div.card-row", {}, cards),
      ),
    ),
    prompt(about("chorvoli.four", view.state, seat), seat === view.state.seat),
  ];
}

/** @param {View} view */
function waitingFor({ state, beat, sending }) {
  if (sending) return t("table.sending");
  if (state.resigned !== null) return "";
  const late = beat.source.has_laid.flatMap((laid, seat) =>
    laid || seat === state.seat ? [] : [seatName(state, seat)],
  );
  return late.length ? t("lobby.waiting_for", { names: listOf(late) }) : "";
}

/** The table of someone with no hand to arrange. @param {View} view */
function faceDownParts(view) {
  const group = (/** @type {boolean} */ laid, /** @type {number} */ seat) =>
    h(
      "div.group",
      { class: placeOf(view.state, seat) },
      h(
        "div.group-cards",
        {},
        range(GROUP_SIZE).map(() => (laid ? cardBack() : h("span.gap"))),
      ),
      h("p.group-label", {}, h("bdi", {}, plainName(view.state, seat))),
    );
  return [
    carpet(view, h("div.groups.shown", {}, view.beat.source.has_laid.map(group))),
    prompt(waitingFor(view), false),
  ];
}

/** @param {HTMLElement} container @param {BoardControls} controls @returns {Board<ChorVoliState, ChorVoliBeat>} */
export function createBoard(container, controls) {
  /** @type {View} */
  let view;
  const arranger = createArranger(container, controls, () => draw(view));
  const measure = roomGauge(container);

  function parts() {
    const { state, beat } = view;
    if (beat.source.four_of_a_kind) return fourOfAKindParts(view, beat.source.four_of_a_kind);
    if (beat.showdown) return showdownParts(view, beat.showdown);
    const holding = state.seat !== null && beat.source === state.round;
    return holding ? arranger.parts(view, waitingFor(view)) : faceDownParts(view);
  }

  /** @param {View} next */
  function draw(next) {
    view = next;
    dropSpentDraft(view.state);
    drawBoard(
      container,
      ["chorvoli", view.beat.phase !== "arranging" && "showing"],
      view,
      view.state.seats.map((_, seat) => seatNameplate(view, seat)),
      parts(),
    );
    measure();
  }

  return { draw, suggested: arranger.suggested };
}
