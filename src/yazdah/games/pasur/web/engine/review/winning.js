// The chance of winning the match, by the kernels and the bots' table. It follows review/winning.py.

import { sum } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { kernels, run } from "../module.js";
import { isOpen } from "../search.js";
import { chanceIn, setStakes } from "../stakes.js";
import { sideToAct, stateAsItLies, stateBefore } from "../states.js";

const { LONGEST } = constants.winning;
const work = kernels.record("workspace");

/**
 * A race longer than the table is shortened to fit.
 * @param {Omit<RoundSetting, "number">} setting @param {KernelRecord} state
 */
function tableFor({ options, players, scores }, state) {
  setStakes(work, options, players);
  const last = Math.min(...scores);
  const longest = (Number(options.target) - last) * work.away_scale;
  if (longest > LONGEST) {
    work.away_scale *= Math.sqrt(LONGEST / longest);
    state.target = last + Math.round(LONGEST / work.away_scale);
  }
  return (/** @type {number} */ side, /** @type {number[]} */ gains, /** @type {number} */ unsure) => {
    work.gains_to_come = gains;
    return chanceIn(run.match_stake(state, side, 0, unsure, work), 0);
  };
}

/**
 * The mover's, were the round expected to end with each of these margins.
 * @param {PasurSeen} view @param {number[]} margins
 */
export function chancesByMargin(view, margins) {
  const { options, scores, surs } = view;
  const [state, side, sides] = [stateAsItLies(view), sideToAct(view), scores.length];
  const won = sum(scores.map((_, each) => run.sure_points(state, each) - surs[each] * Number(options.sur_points)));
  const left = constants.turns.POINTS_A_ROUND + Number(options.ten_of_diamonds) - won;
  const [soFar, chance] = [run.margin(state, side), tableFor(view, state)];
  return margins.map((expected) => {
    const lead = expected - soFar;
    const gains = scores.map((_, each) => (left + (each === side ? lead * (sides - 1) : -lead)) / sides);
    return chance(side, gains, isOpen(view) ? 0 : Math.max(left, 1));
  });
}

/** @type {GameEngine["winChances"]} */
export const winChances = (counted, scores) =>
  kernels.scratch(() => {
    const after = { ...counted, scores };
    const chance = tableFor(after, stateBefore(after));
    const chances = scores.map(
      (_, side) =>
        chance(
          side,
          scores.map(() => 0),
          0,
        ) + 1e-9,
    );
    return chances.map((each) => each / sum(chances));
  });
