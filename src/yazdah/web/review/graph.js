// The chance of winning through the match, as one seat could judge it. It doubles as the replay's slider.

import { seatName } from "../board/names.js";
import { h } from "../core/dom.js";
import { digits, signed, t } from "../core/text.js";
import { percent, reviewOf, rounded } from "./words.js";

/** @import { Replay } from "./replay.js" */

/** In hundredths of the plot. Marks that would overlap step up or down. */
const MARK_WIDTH = 5;
const MARK_HEIGHT = 26;

/** At the seat's own moves, what it could expect; at a round's end, what it had. @param {Replay} replay */
function advantages({ state, steps, side: seat }) {
  const { margin } = reviewOf(state.game);
  const side = state.sides[seat];
  let ahead = 0;
  return steps.map(({ reviewed: { round }, played, move }) => {
    const before = margin(round.scores, side);
    if (played === 0) ahead = before;
    if (!move && round.points) ahead = before + margin(round.points, side);
    if (!move || move.seat !== seat || move.judged === false) return ahead;
    ahead = before + move.expected - move.loss;
    return before + move.expected;
  });
}

/** The same for the chance of winning. @param {Replay} replay @param {number} even */
function chances({ state, steps, side: seat }, even) {
  let chance = even;
  return steps.map(({ reviewed, move }) => {
    if (!move) chance = reviewed.win_chances?.[state.sides[seat]] ?? chance;
    if (move?.seat !== seat || move.judged === false || move.win_chance === undefined) return chance;
    chance = Math.max(0, move.win_chance - (move.win_loss ?? 0));
    return move.win_chance;
  });
}

/** A review stored by an older engine knows only the expected lead. @param {Replay} replay */
function curve(replay) {
  const { state, rounds, at } = replay;
  const name = seatName(state, replay.side);
  if (rounds.every(({ win_chances }) => win_chances)) {
    const even = 1 / new Set(state.sides).size;
    const values = chances(replay, even);
    const title = t(replay.side === state.seat ? "review.chance.you" : "review.chance", { name });
    return { values, even, top: 1, bottom: 0, title, figure: percent(values[at]) };
  }
  const values = advantages(replay);
  const [top, bottom] = [Math.max(1, ...values), Math.min(-1, ...values)];
  const figure = signed(rounded(state.game, values[at]));
  return { values, even: 0, top, bottom, title: t("review.advantage", { name }), figure };
}

/** @param {Replay} replay @param {string} where */
export function graph(replay, where) {
  const { state, steps, at } = replay;
  const { values, even, top, bottom, title, figure } = curve(replay);
  const x = (/** @type {number} */ step) => (100 * step) / Math.max(1, steps.length - 1);
  const y = (/** @type {number} */ value) => 12 + (76 * (top - value)) / (top - bottom);
  /** @type {{x: number, y: number}[]} */
  const marks = [];
  for (const step of replay.turningPoints.map((move) => replay.stepOf(move))) {
    const near = marks.filter((mark) => x(step) - mark.x < MARK_WIDTH);
    const heights = [0, 1, -1, 2, -2].map((rows) => y(values[step]) + rows * MARK_HEIGHT);
    const free = heights.find(
      (top) => top > 0 && top < 100 && near.every((mark) => Math.abs(mark.y - top) >= MARK_HEIGHT - 1),
    );
    marks.push({ x: x(step), y: free ?? heights[0] });
  }
  const line = values.map((value, step) => `${x(step)} ${y(value)}`).join("L");
  const rounds = steps.map(({ played }, step) => (step && !played ? `M${x(step)} 0V100` : "")).join("");
  const { dealOf } = reviewOf(state.game);
  const dealt = (/** @type {number} */ played) => dealOf?.(state, played) !== dealOf?.(state, played - 1);
  const deals = steps.map(({ played, move }, step) => (move && played && dealt(played) ? `M${x(step)} 86V100` : ""));
  return h(
    "figure.graph",
    {},
    h(
      "figcaption",
      {},
      h("b", {}, where),
      h("span", {}, title, " ", h("b", {}, figure)),
    ),
    h(
      "div.plot",
      { dir: "ltr" },
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
        h("path.area", { d: `M0 ${y(even)}L${line}V${y(even)}Z` }),
        h("path.grid", { d: `M0 ${y(even)}H100${rounds}` }),
        h("path.deals", { d: deals.join("") }),
        h("path.line", { d: `M${line}` }),
        h("path.cursor", { d: `M${x(at)} 0V100` }),
      ),
      marks.map((vars, index) => h("span.mark", { vars, "aria-hidden": true }, digits(index + 1))),
      h("input", {
        type: "range",
        max: steps.length - 1,
        value: String(at),
        "aria-label": t("review.position"),
        "aria-valuetext": `${where}. ${title} ${figure}`,
        oninput: (/** @type {{target: HTMLInputElement}} */ event) =>
          replay.change({ at: Number(event.target.value) }),
      }),
    ),
  );
}
