// A hand with no history, and the advice on it. It follows positions.py, but for what the page's pickers rule out.

import { estimated, moveToPlay, numbersIn, pooled } from "../../../../web/engine/advice.js";
import { nameOf } from "../../../../web/engine/cards.js";
import { mean, range, sum } from "../../../../web/engine/lists.js";
import { reason, valueOf } from "../../../../web/engine/reasons.js";
import { conflict, Refused } from "../../../../web/engine/refusing.js";
import { isGroup, judge, parseMove } from "../groups.js";
import { weigh } from "./analyst.js";
import { candidates, mostGroups } from "./layouts.js";
import { constants, judging } from "./manifest.js";
import { PLAYERS } from "./module.js";
import { inFavour, whyWorse } from "./reasons.js";
import { fourOfAKind, readMove } from "./round.js";

/** @param {KnownDetails} known */
function triedIn({ options, hand, details: { tried } }) {
  const move = tried ? readMove(tried, hand.map(nameOf), options) : candidates(hand, options)[0];
  if (move) return move;
  const groups = parseMove(tried);
  const cards = groups.find((group) => !isGroup(group));
  const fault = cards
    ? { code: `chorvoli.${judge(cards)}`, values: { cards } }
    : { code: "chorvoli.too_few", values: { most: mostGroups(hand, options), count: groups.length } };
  throw new Refused("illegal_move", fault);
}

/** One for each seat that may lead, and what was assumed. @param {KnownDetails} known */
function viewsOf({ options, hand, details }) {
  const [names, rounds] = [hand.map(nameOf), Number(options.rounds)];
  const four = fourOfAKind([names]);
  if (four) throw conflict("chorvoli.holds_four", { cards: names.filter((card) => card[0] === four.rank) });
  const [leader, number] = [details.leader, details.round].map((text) => numbersIn(text)?.[0]);
  const [seats, given] = [range(PLAYERS), numbersIn(details.scores)];
  const scores = given ?? seats.map(() => 0);
  const low = Math.min(...scores);
  if (sum(scores)) throw conflict("chorvoli.scores_sum", { total: sum(scores) });
  if (low < (number === 1 ? 0 : -rounds)) throw conflict("chorvoli.scores_too_soon", { low, round: number ?? rounds });
  const earliest = Math.min(1 - low, rounds);
  const assumed = [
    leader === undefined && reason("leader", { seats }),
    given && !number && reason("round", { n: earliest }),
    !given && (number ?? 1) > 1 && reason("scores"),
  ];
  return {
    views: (leader === undefined ? seats : [leader]).map((first) => ({
      options,
      number: number ?? earliest,
      leader: first,
      scores,
      seat: 0,
      hand,
    })),
    assumed: assumed.flatMap((each) => each || []),
  };
}

/** @type {GameEngine["advise"]} */
export function advise(known, draws) {
  const [{ views, assumed }, tried] = [viewsOf(known), triedIn(known)];
  const weighings = views.map((view) => weigh(view, tried, draws));
  const [values, forMatch] = [pooled(weighings.map((each) => each.values)), Boolean(weighings[0].stakes)];
  const richest = values[0].move;
  const best = valueOf(
    forMatch ? moveToPlay(judging, richest, pooled(weighings.map(({ wins }) => wins))) : richest,
    values,
  );
  /** @param {MoveValue} value */
  function why(value) {
    if (value === best) return inFavour(views[0], best, values);
    return Math.abs(value.loss - best.loss) >= constants.positions.LEAST_EXPLAINED
      ? whyWorse(views[0], value, best)
      : null;
  }
  /** @param {string} move */
  const winning = (move) =>
    estimated(judging, mean(weighings.map(({ winChance, wins }) => winChance - valueOf(move, wins).loss)));
  return {
    moves: values.map((value) => ({ ...value, reason: why(value), ...(forMatch && { winning: winning(value.move) }) })),
    best: best.move,
    expected: mean(weighings.map((each) => each.expected - valueOf(richest, each.values).loss)),
    exact: false,
    assumed,
  };
}
