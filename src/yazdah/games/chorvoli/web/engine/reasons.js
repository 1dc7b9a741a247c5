// What an arrangement does to each coin's chance, as codes for the page. It follows review/reasons.py.

import { range, sortedBy } from "../../../../web/engine/lists.js";
import { percentOf, reason, withNotes } from "../../../../web/engine/reasons.js";
import { GROUPS, judge, parseMove, strength } from "../groups.js";
import { constants } from "./manifest.js";

/** @param {ChorVoliSeen} view @param {MoveValue} value */
const asShown = ({ options }, { move }) => sortedBy(parseMove(move), (group) => -strength(group, options));

/** @param {MoveValue} value */
const percents = ({ chances = [] }) => chances.map(percentOf);

/** The coins, from the one that `played` harms most. @param {MoveValue} played @param {MoveValue} best */
const byGain = ({ chances: had = [] }, { chances: could = [] }) =>
  sortedBy(range(GROUPS), (coin) => had[coin] - could[coin]);

/** @param {string[][]} groups @param {string[]} group */
const has = (groups, group) => groups.some((other) => String(other) === String(group));

/** @param {ChorVoliSeen} view @param {MoveValue} played @param {MoveValue} best */
function fault(view, played, best) {
  const [[laid, better], [had, could]] = [
    [played, best].map((value) => asShown(view, value)),
    [played, best].map(percents),
  ];
  const [hurt, , , helped] = byGain(played, best);
  if (!laid[hurt] && better[hurt]) return reason("sits_out", { n: laid.length, could: could[hurt] });
  const figures = { coin: hurt + 1, had: had[hurt], could: could[hurt] };
  const isTrade = laid[helped] && better[hurt] && had[helped] > could[helped];
  if (isTrade && helped > hurt && !has(laid, better[hurt]) && judge(better[hurt]) !== judge(laid[hurt]))
    return reason("breaks", { kind: judge(better[hurt]), helped: had[helped], ...figures });
  if (isTrade && helped < hurt && !has(better, laid[helped]))
    return reason("clings", {
      kind: judge(laid[helped]),
      gain: had[helped] - could[helped],
      kept: helped + 1,
      ...figures,
    });
  return reason("weaker_group", figures);
}

/** @param {ChorVoliSeen} view @param {MoveValue} played @param {MoveValue} best */
export function whyWorse(view, played, best) {
  const [[hurt], found] = [byGain(played, best), fault(view, played, best)];
  const [instead, cards] = [played, best].map((value) => asShown(view, value)[hurt]);
  if (!cards || String(cards) === String(instead)) return found;
  return withNotes(
    found,
    reason(instead ? "group_instead" : "group_unlaid", { coin: hurt + 1, cards, ...(instead && { instead }) }),
  );
}

/** @param {ChorVoliSeen} view @param {MoveValue} value @param {MoveValue[]} rivals */
export function inFavour(view, value, rivals) {
  const [chances, groups] = [percents(value), asShown(view, value)];
  const [first, second, third, fourth] = chances;
  const found = reason("chances", { first, second, third, fourth });
  for (const rival of rivals) {
    const [place] = byGain(rival, value);
    const [cards, could, had] = [groups[place], chances[place], percents(rival)[place]];
    if (cards && could - had >= constants.reasons.LEAST_PERCENT)
      return withNotes(found, reason("group_gains", { cards, coin: place + 1, could, had }));
  }
  return found;
}
