// Draws a Pasur table, and turns taps on it into moves.

import { card, cardBack, cardNames, miniCards } from "../../../web/art/cards.js";
import { suitIcon } from "../../../web/art/icons.js";
import { roomGauge } from "../../../web/art/room.js";
import { carpet, drawBoard, prompt, rowLengths } from "../../../web/board/carpet.js";
import { seatName } from "../../../web/board/names.js";
import { nameplate } from "../../../web/board/seats.js";
import { all, h, range } from "../../../web/core/dom.js";
import { announce, notify } from "../../../web/core/notices.js";
import { digits, t } from "../../../web/core/text.js";
import { movePicture, parseMove } from "./moves.js";

/** @typedef {BoardView<PasurState, PasurBeat>} View */

const CLUBS_TO_WIN = 7;
/** The pool's cards are sized for at least this many, so that they seldom change size. */
const USUAL_POOL = 8;

/** @param {View} view @param {number} seat */
function seatNameplate({ state, beat: { scene } }, seat) {
  const side = state.sides[seat];
  const { clubs, surs } = scene.piles[side];
  const last = scene.lastMoves[seat];
  /** @param {string} kind @param {string} label @param {Child[]} content */
  const tally = (kind, label, ...content) =>
    h(`span.tally.${kind}`, { role: "img", "aria-label": label, title: label }, content);
  const race = h(
    "span.race",
    {},
    range(CLUBS_TO_WIN).map((index) => h("i", { class: index < clubs && "won" })),
  );
  const details = [
    h(
      "div.tallies",
      {},
      tally("clubs", t("pasur.clubs", { n: clubs }), suitIcon("C"), digits(clubs), race),
      surs > 0 && h("span.tally.surs", { dir: document.dir }, t("pasur.surs", { n: surs })),
    ),
    h(
      "div.last-move",
      { role: "group", "aria-label": t("pasur.last_move") },
      last && movePicture(last, state.seats.length > 3 && seat !== state.seat ? 2 : 3),
      seat !== state.seat &&
        tally("held", t("pasur.held", { n: scene.held[seat] }), range(scene.held[seat]).map(cardBack)),
    ),
  ];
  return nameplate(state, seat, { score: scene.scores[side], acting: scene.acting === seat, details });
}

/** @param {View} view */
function status({ state, beat: { scene, say, banner }, live, fresh, sending }) {
  if (live) return t("table.your_turn");
  if (sending) return t("table.sending");
  if (scene.leaving && scene.arrival)
    return t(scene.arrival.seat === state.seat ? "pasur.taking.you" : "pasur.taking", {
      name: seatName(state, scene.arrival.seat),
    });
  if (scene.leaving) return say;
  if (fresh && banner) return "";
  return scene.acting === null || scene.acting === state.seat
    ? ""
    : t("table.turn_of", { name: seatName(state, scene.acting) });
}

/** @param {HTMLElement} container @param {BoardControls} controls @returns {Board<PasurState, PasurBeat>} */
export function createBoard(container, controls) {
  /** @type {View} */
  let view;
  /** @type {string | null} A card with several captures, while the player decides. */
  let raised = null;
  /** @type {string[]} The pool cards picked for it so far. */
  let picked = [];
  /** @type {string[]} The set under the pointer or the focus. */
  let previewed = [];
  const measure = roomGauge(container);

  /** @param {string | null} code */
  const movesOf = (code) => view.state.legal_moves.filter((move) => parseMove(move).card === code);
  const candidates = () =>
    movesOf(raised).filter((move) => picked.every((code) => parseMove(move).taken.includes(code)));

  /** @param {string | null} code */
  function raise(code) {
    [raised, picked, previewed] = [code, [], []];
    draw(view);
  }

  /** @param {string} move */
  function play(move) {
    raise(null);
    controls.play?.(move);
  }

  /** @param {string} code @param {MouseEvent} event */
  function tapHand(code, event) {
    // The second half of a double tap would land on whichever card slid under the finger.
    if (!view.live || event.detail > 1) return;
    const moves = movesOf(code);
    if (moves.length === 1) return play(moves[0]);
    raise(raised === code ? null : code);
    if (!raised) return;
    announce(t("pasur.choose"));
    if (event.detail === 0) all(".choice", container)[0].focus();
  }

  /** @param {string} code */
  function tapPool(code) {
    picked = picked.includes(code) ? picked.filter((other) => other !== code) : [...picked, code];
    if (candidates().length === 0) picked = [code];
    const complete = candidates().find((move) => parseMove(move).taken.length === picked.length);
    if (complete) play(complete);
    else draw(view);
  }

  /** @param {string} code */
  function poolCard(code) {
    const { arrival, leaving } = view.beat.scene;
    const within = (/** @type {string[]} */ moves) =>
      moves.some((move) => parseMove(move).taken.includes(code));
    const offered = within(movesOf(raised));
    const lit = raised
      ? previewed.length
        ? previewed.includes(code)
        : within(candidates())
      : (leaving?.cards ?? view.pointed)?.includes(code);
    return card(code, {
      class: [
        lit ? "lit" : (raised || leaving) && "dim",
        arrival?.card === code && "newest",
        picked.includes(code) && "raised",
        raised && view.pointed?.includes(code) && "pointed",
      ],
      "data-moves": true,
      "data-from": arrival?.card === code ? arrival.seat : undefined,
      "data-to": leaving?.cards.includes(code) ? leaving.seat : undefined,
      ...(offered && { onclick: () => tapPool(code), "aria-pressed": picked.includes(code) }),
    });
  }

  /** @param {string} code */
  function handCard(code) {
    const up = code === raised || view.sending?.startsWith(code);
    return card(code, {
      class: [up && "raised", view.pointed?.includes(code) && "pointed"],
      "data-moves": true,
      "data-first": true,
      "aria-disabled": !view.live,
      "aria-expanded": view.live && movesOf(code).length > 1 ? code === raised : undefined,
      onclick: (/** @type {MouseEvent} */ event) => tapHand(code, event),
    });
  }

  function choices() {
    /** @param {string[]} cards */
    const preview = (cards) => () => {
      previewed = cards;
      // Not at once: focus also leaves a choice while a drawing removes it.
      queueMicrotask(() => draw(view));
    };
    /** @param {string} move */
    function choice(move) {
      const { taken } = parseMove(move);
      const pointing = {
        onfocus: preview(taken),
        onblur: preview([]),
        onpointerenter: preview(taken),
        onpointerleave: preview([]),
      };
      return h(
        "button.choice",
        {
          type: "button",
          class: !candidates().includes(move) && "passed",
          "data-key": move,
          "aria-label": t("pasur.take", { cards: cardNames(taken) }),
          onclick: () => play(move),
          ...pointing,
        },
        miniCards(taken),
      );
    }
    return h(
      "div.choices",
      { role: "group", "aria-label": t("pasur.choose"), "data-arrows": true },
      h("span", { dir: document.dir }, t("pasur.choose")),
      // All of them, so that the pool keeps its place while its cards are picked.
      movesOf(raised).map(choice),
    );
  }

  /** @param {View} next */
  function draw(next) {
    view = next;
    if (!view.live || movesOf(raised).length === 0) [raised, picked, previewed] = [null, [], []];
    const { pool, hand } = view.beat.scene;
    drawBoard(
      container,
      ["pasur"],
      view,
      view.state.seats.map((_, seat) => seatNameplate(view, seat)),
      carpet(
        view,
        h(
          "div.pool.fitted",
          {
            role: "group",
            "aria-label": t("pasur.pool"),
            onpointerdown: () => void (view.live && !raised && notify(t("pasur.hand_first"))),
            "data-arrows": true,
            vars: rowLengths(Math.max(pool.length, USUAL_POOL)),
          },
          pool.map(poolCard),
        ),
      ),
      raised ? choices() : prompt(status(view), view.live),
      view.state.seat !== null &&
        h(
          "div.hand",
          { class: view.live && "live" },
          h(
            "div.fitted",
            { role: "group", "aria-label": t("table.hand"), "data-arrows": true, vars: rowLengths(4) },
            hand.map(handCard),
          ),
        ),
    );
    measure();
  }

  container.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !raised) return;
    all(`.hand [data-card="${raised}"]`, container)[0].focus();
    raise(null);
  });

  return { draw, suggested: (move) => raise(parseMove(move).card) };
}
