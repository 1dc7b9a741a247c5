// A round as the kernels hold it. Each state lives until the scratch memory around it is freed.

import { bitsOf, DECK, without } from "../../../../web/engine/cards.js";
import { distinct, range, sum } from "../../../../web/engine/lists.js";
import { constants } from "./manifest.js";
import { kernels, run } from "./module.js";
import { packed } from "./moves.js";

export const { HAND_SIZE, POOL_SIZE, PLAYS_A_ROUND } = constants.opening;

/** @type {GameEngine["sides"]} */
export const sidesOf = (options, players) => (options.teams && players === 4 ? [0, 1, 0, 1] : range(players));

/** @param {PasurSeen} view */
export const sideToAct = ({ options, players, seat }) => sidesOf(options, players)[seat];

/** @param {number} players */
export const dealsFor = (players) => PLAYS_A_ROUND / HAND_SIZE / players;

/** From 1. @param {{played: number, players: number}} view */
export const dealOf = ({ played, players }) => Math.floor(played / (HAND_SIZE * players)) + 1;

/** @param {PasurSeen} view */
export const unseenIn = ({ hand, pool, piles }) => without(DECK, [...hand, ...pool, ...piles.flat()]);

/**
 * A margin that `early_finish` cut short would compare with nothing.
 * @template {{options: Options}} T @param {T} seen @returns {T}
 */
export const wholeRound = (seen) => ({ ...seen, options: { ...seen.options, early_finish: false } });

/** With the house rules, leader and scores, and no cards yet. @param {Omit<RoundSetting, "number">} setting */
export function stateBefore({ options, players, leader, scores }) {
  const { target, ten_of_diamonds, sur_points, sur_limit, surs_cancel, early_finish } = options;
  return Object.assign(kernels.record("state"), {
    ...{ players, leader, scores, target, ten_of_diamonds, sur_points, sur_limit, surs_cancel, early_finish },
    sides: distinct(sidesOf(options, players)).length,
    last_deal_sur: ["score", "cancel", "none"].indexOf(String(options.last_deal_sur)),
    clubs_to_third: options.clubs_tie === "third",
    last_taker: -1,
    // Any cards will do for later deals, so long as each hand gets four.
    deck: DECK,
  });
}

/** The other hands are stand-ins of the right size. @param {PasurSeen} view */
export function stateAsItLies(view) {
  const { players, leader, seat, played, hand } = view;
  const made = played % (HAND_SIZE * players);
  const held = (/** @type {number} */ other) =>
    HAND_SIZE - Math.floor((made + players - 1 - ((other - leader + players) % players)) / players);
  return Object.assign(stateBefore(view), {
    ...{ seat, played, surs: view.surs, pool: bitsOf(view.pool), piles: view.piles.map(bitsOf) },
    hands: range(players).map((other) => bitsOf(other === seat ? hand : range(held(other)))),
    dealt: POOL_SIZE + HAND_SIZE * players * dealOf(view),
    last_taker: view.lastTaker ?? -1,
  });
}

/**
 * Makes a legal move, and gives what came of it if it cleared the pool.
 * @param {KernelRecord} state @param {string} move @returns {PasurPlay["sur"]}
 */
export function play(state, move) {
  const surs = () => sum(Array.from(state.surs, Number));
  const [clears, before] = [run.clears(packed(move), state.pool), surs()];
  run.play(state, packed(move));
  return clears ? /** @type {const} */ (["cancelled", "void", "scored"])[surs() - before + 1] : undefined;
}

/** Whether `early_finish` ended it. @param {KernelRecord} state */
export const endedEarly = (state) => Boolean(state.over) && state.played < PLAYS_A_ROUND;
