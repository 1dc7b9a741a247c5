// Hands a view to the kernel that decides for a level, and draws the move.

import { cardsOf } from "../../../../web/engine/cards.js";
import { highest } from "../../../../web/engine/lists.js";
import { constants } from "./manifest.js";
import { kernels, run } from "./module.js";
import { legalMoves, packed, partsOf, textOf, unpacked } from "./moves.js";
import { Search } from "./search.js";
import { nearTarget } from "./stakes.js";
import { stateAsItLies } from "./states.js";

/** Of the moves that gain most, those that take most cards. @param {PasurSeen} view */
function easyMoves(view) {
  const [state, moves] = [stateAsItLies(view), legalMoves(view.hand, view.pool)];
  const richest = highest(moves.map((move) => run.easy_gain(state, packed(move)))).map((place) => moves[place]);
  return highest(richest.map((move) => partsOf(move).haul.length)).map((place) => richest[place]);
}

/**
 * The moves that a searching level may play, with their chances.
 * @param {PasurSeen} view @param {string} name @param {Draws} draws
 */
export function chancesOf(view, name, draws) {
  const { worlds, seed, ...level } =
    constants.levels[/** @type {"master"} */ (name)][view.players === 2 ? "two" : "more"];
  const search = new Search(view, seed ? BigInt(seed) : draws.bits(64), nearTarget(view));
  const { reading, state, network, work } = search;
  const count = run.list_choices(state, work);
  /** @type {bigint[]} */
  const moves = [...work.moves.slice(0, count)];
  const chances = kernels.array("f8", count);
  if (count === 1) chances.items[0] = 1;
  else
    run.decide(
      reading,
      Object.assign(kernels.record("level"), level),
      ...search.race(moves, worlds),
      chances,
      network,
      work,
    );
  // Like cards share a move evenly, or its suit would show which of them the hand lacks.
  return moves.map(unpacked).flatMap(({ card, taken }, place) => {
    const cards = chances.items[place] ? cardsOf(BigInt(run.like_cards(state, card))) : [];
    return cards.map((like) => ({ move: textOf({ card: like, taken }), chance: chances.items[place] / cards.length }));
  });
}

/** @type {GameEngine<PasurSeen>["choose"]} */
export const choose = (view, level, draws) =>
  kernels.scratch(() => {
    if (level === "random") return draws.any(legalMoves(view.hand, view.pool));
    if (level === "easy") return draws.any(easyMoves(view));
    const found = chancesOf(view, level, draws);
    return draws.weighted(
      found,
      found.map(({ chance }) => chance),
    ).move;
  });
