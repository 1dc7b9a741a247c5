// A finding as the codes that the page puts into words. It follows review/reasons.py.

import { nameOf, rankOf, RANKS, without } from "../../../../../web/engine/cards.js";
import { percentOf, reason, withNotes } from "../../../../../web/engine/reasons.js";
import { constants } from "../manifest.js";
import { CLUBS_MAJORITY, clubsIn, JACK, legalMoves, partsOf, scoringCards } from "../moves.js";
import { sideToAct } from "../states.js";
import { Finder, isMarked } from "./findings.js";
import { outcomeOf, pips, winsMatch } from "./outcomes.js";

/** @typedef {(Reason | false | 0)[]} Facts The most telling first. */

/** @param {string} code @param {number[]} cards */
const naming = (code, cards = [], values = {}) => reason(code, { cards: cards.map(nameOf), ...values });

/** @param {Finder} finder @param {string} played @param {string} better @returns {Reason} */
export function against(finder, played, better) {
  const { views } = finder;
  if (views.every((view) => winsMatch(view, better))) {
    const found = new Finder(views, finder.draws, false).find(better, played);
    const missed = reason("misses_win", { better });
    return found && isMarked(found)
      ? { ...withNotes(missed, ...effects(found, better)), cause: found.cause }
      : { ...missed, cause: "race" };
  }
  const found = finder.find(better, played);
  const sentences =
    found &&
    told(
      found,
      agreed(views, (view) => faults(view, found, played, better)),
      effects(found, better),
    );
  if (sentences) return sentences;
  const [made, other] = [played, better].map(partsOf);
  return made.card === other.card
    ? naming("wrong_set", without(other.taken, made.taken))
    : naming("worth_keeping", [made.card]);
}

/** @param {Finder} finder @param {string} move @param {string[]} rivals @returns {Reason} */
export function inFavour(finder, move, rivals) {
  const { views } = finder;
  if (legalMoves(views[0].hand, views[0].pool).length === 1) return reason("only_move");
  if (views.every((view) => winsMatch(view, move))) return { ...reason("wins_match"), cause: "race" };
  for (const rival of rivals.slice(0, constants.reasons.MOST_RIVALS)) {
    const found = finder.find(move, rival);
    const sentences =
      found &&
      told(
        found,
        agreed(views, (view) => merits(view, found, move)),
        effects(found, rival, true),
      );
    if (sentences) return sentences;
  }
  return agreed(views, (view) => plainMerits(view, move)) ?? reason(rivals.length ? "plays_out_best" : "close_call");
}

/**
 * The first fact that holds however the unknown piles were guessed.
 * @param {PasurSeen[]} views @param {(view: PasurSeen) => Facts} factsIn
 */
function agreed([first, ...others], factsIn) {
  const holds = (/** @type {Reason} */ fact, /** @type {PasurSeen} */ view) =>
    factsIn(view).some((other) => JSON.stringify(other) === JSON.stringify(fact));
  return factsIn(first).find((fact) => fact && others.every((view) => holds(fact, view))) || undefined;
}

/** @param {Finding} found @param {Reason | undefined} fact @param {Reason[]} stakes */
function told({ cause, lines = [] }, fact, stakes) {
  const [first, ...notes] = fact ? [fact, ...stakes] : stakes;
  return first && { ...withNotes(first, ...notes), cause, lines };
}

/** What is at stake, beside the `other` move. @param {Finding} found @param {string} other @returns {Reason[]} */
function effects(found, other, isHint = false) {
  const { prize, cards, could, had, deals, exact, also } = found;
  if (!isMarked(found)) return [];
  const values = { prize, [isHint ? "rival" : "better"]: other, ...(cards?.length && { cards: cards.map(nameOf) }) };
  const odds = { could: percentOf(could), had: percentOf(had), ...(deals && { deals }) };
  const effect = exact
    ? reason(isHint ? "sure_gain" : "sure_loss", values)
    : reason(isHint ? "better_odds" : "worse_odds", { ...values, ...odds });
  return [effect, ...(also ? effects(also, other, isHint) : [])];
}

/** @param {PasurSeen} view @param {Finding} found @param {string} played @param {string} better @returns {Facts} */
function faults(view, { way, cause, means = [] }, played, better) {
  if (!way) return [];
  if (way === "kept") return [naming("spends_early", means)];
  if (way === "at_once") {
    const seventh = cause === "clubs" && takesSeventh(view, better) && !takesSeventh(view, played);
    return [seventh && reason("misses_seventh_club"), naming(cause === "surs" ? "misses_sur" : "passes_up", means)];
  }
  const [made, { card }] = [outcomeOf(view, played), partsOf(played)];
  if (cause !== "surs") {
    const n = String(means) === String(card) && made.takersOf(card).length;
    return [n ? naming("exposes", means, { n }) : false, naming("leaves_open", means)];
  }
  const clearing = made.surCards();
  if (!clearing.length) return [];
  const rank = rankOf(clearing[0]);
  const values = { rank: RANKS[rank - 1], n: clearing.length };
  return [
    rank > JACK ? reason("leaves_lone_card", values) : reason("leaves_sur", { ...values, total: pips(made.pool) }),
    reason("opens_sur"),
  ];
}

/** @param {PasurSeen} view @param {Finding} found @param {string} move @returns {Facts} */
function merits(view, { way, cause, means }, move) {
  if (!way) return [];
  if (way === "kept") return [naming("keeps_points", means)];
  if (cause === "surs")
    return [way === "at_once" ? reason("makes_sur") : !outcomeOf(view, move).surCards().length && reason("stops_sur")];
  if (way === "left_open") return [naming("guards", means)];
  return [cause === "clubs" && takesSeventh(view, move) && reason("takes_seventh_club"), naming("takes_points", means)];
}

/**
 * What anyone can see, for when no other move is clearly worse.
 * @param {PasurSeen} view @param {string} move @returns {Facts}
 */
function plainMerits(view, move) {
  const { haul } = partsOf(move);
  const prizes = haul.filter((card) => scoringCards(view.options).has(card));
  const n = view.piles.every((pile) => clubsIn(pile) < CLUBS_MAJORITY) ? clubsIn(haul) : 0;
  return [
    outcomeOf(view, move).makesSur && reason("makes_sur"),
    takesSeventh(view, move) && reason("takes_seventh_club"),
    prizes.length > 0 && naming("takes_points", prizes),
    n > 0 && reason("takes_clubs", { n }),
  ];
}

/** @param {PasurSeen} view @param {string} move */
function takesSeventh(view, move) {
  const held = clubsIn(view.piles[sideToAct(view)]);
  return held < CLUBS_MAJORITY && held + clubsIn(partsOf(move).haul) >= CLUBS_MAJORITY;
}
