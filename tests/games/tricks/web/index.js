// The least that a game brings to the page: its beats, its board, and how it deals.

import { card } from "../../../web/art/cards.js";
import { roomGauge } from "../../../web/art/room.js";
import { carpet, drawBoard, prompt, rowLengths } from "../../../web/board/carpet.js";
import { nameplate } from "../../../web/board/seats.js";
import { h } from "../../../web/core/dom.js";
import { t } from "../../../web/core/text.js";

/** @typedef {{seat: number, move: string}} Play */
/** @typedef {State<Round & {plays: Play[], trick: Play[]}> & {legal_moves: string[]}} TricksState */

const BEATS_A_ROUND = 100;

/** @param {TricksState} state @returns {Beat[]} */
function beats({ round }) {
  if (!round) return [];
  const id = BEATS_A_ROUND * round.number + 2 * round.plays.length;
  return [{ id, round: round.number, caption: [t("table.round", { n: round.number })], hold: 600, say: "" }];
}

/** @param {string} label @param {Child[]} cards */
const row = (label, cards) =>
  h("div.fitted", { role: "group", "aria-label": label, vars: rowLengths(cards.length) }, cards);

/** @param {HTMLElement} container @param {BoardControls} controls @returns {Board<TricksState>} */
function createBoard(container, controls) {
  const measure = roomGauge(container);
  /** @param {BoardView<TricksState>} view */
  function draw(view) {
    const { state, live } = view;
    /** @param {string} code */
    function held(code) {
      const legal = live && state.legal_moves.includes(code);
      return card(code, { "aria-disabled": !legal, onclick: () => legal && controls.play?.(code) });
    }
    const seats = state.scores.map((score, seat) =>
      nameplate(state, seat, { score, acting: state.to_act.includes(seat), details: null }),
    );
    const trick = state.round?.trick.map(({ move }) => card(move)) ?? [];
    drawBoard(
      container,
      ["tricks"],
      view,
      seats,
      carpet(view, row(t("tricks.trick"), trick)),
      prompt(live ? t("table.your_turn") : "", live),
      h("div.hand", {}, row(t("table.hand"), state.hand.map(held))),
    );
    measure();
  }
  return { draw };
}

/** @type {GameShuffle<TricksState>} */
const shuffle = {
  packetSize: (options) => Number(options.cards),
  sightings({ round, seat, seats: { length }, hand }) {
    if (!round || seat === null) return [];
    return [{ round: round.number, packet: (seat + length - round.leader) % length, cards: hand }];
  },
};

/** @type {GameModule<TricksState>} */
export default { beats, createBoard, shuffle };
