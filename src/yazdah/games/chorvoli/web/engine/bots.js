// Hands a view to the kernel that decides for a level.

import { bitsOf, nameOf } from "../../../../web/engine/cards.js";
import { range } from "../../../../web/engine/lists.js";
import { GROUP_SIZE, GROUPS, isGroup } from "../groups.js";
import { arrangementOf, candidates, mostGroups, written } from "./layouts.js";
import { constants } from "./manifest.js";
import { kernels, levelLookup, opponentStyles, PLAYERS, run, workspace } from "./module.js";
import { HAND_SIZE } from "./round.js";
import { stakesOf } from "./stakes.js";

/** Counted from this seat. @param {ChorVoliSeen} view */
export const leaderFor = ({ leader, seat }) => (leader - seat + PLAYERS) % PLAYERS;

/** Each legal arrangement is as likely as the next. @param {ChorVoliSeen} view @param {Draws} draws */
function anyArrangement({ hand, options }, draws) {
  const most = mostGroups(hand, options);
  const sizes = options.fewer_groups ? range(most).map((size) => size + 1) : [most];
  // How many ways there are to lay so many triples, be they groups or not.
  const ways = sizes.map((size) =>
    range(GROUP_SIZE * size).reduce(
      (count, laid) => (count * (HAND_SIZE - laid)) / (laid < size ? 6 * (laid + 1) : 1),
      1,
    ),
  );
  for (;;) {
    const cards = draws.shuffled(hand.map(nameOf));
    const groups = range(draws.weighted(sizes, ways)).map(() => cards.splice(0, GROUP_SIZE));
    if (groups.every(isGroup)) return written(groups);
  }
}

/** @type {GameEngine<ChorVoliSeen>["choose"]} */
export const choose = (view, level, draws) =>
  kernels.scratch(() => {
    const { hand, options } = view;
    if (level === "random") return anyArrangement(view, draws);
    if (level === "easy") return candidates(hand, options)[0];
    const { worlds, fondness } = constants.levels[/** @type {"master"} */ (level)];
    const layout = kernels.array("i8", GROUPS);
    run.search(
      ...[bitsOf(hand), leaderFor(view), options.ties === "later", options.fewer_groups],
      ...[levelLookup(options), opponentStyles(options), stakesOf(view), fondness, draws.bits(63)],
      ...[workspace, kernels.array("i8", worlds, PLAYERS - 1, GROUPS), layout],
    );
    return arrangementOf([...layout.items], hand);
  });
