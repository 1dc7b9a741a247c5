// Why a position cannot arise. It follows positions/conflicts.py, but for what the page's pickers rule out.

import { bitsOf, nameOf, rankOf } from "../../../../../web/engine/cards.js";
import { count, highest, range, remembered, sum } from "../../../../../web/engine/lists.js";
import { conflict } from "../../../../../web/engine/refusing.js";
import { constants } from "../manifest.js";
import { run } from "../module.js";
import { JACK, KING, QUEEN } from "../moves.js";
import { dealOf, HAND_SIZE, PLAYS_A_ROUND, POOL_SIZE } from "../states.js";
import { freeIn, hasWon, leaderAt, moversAt, takenAt, takersAt } from "./known.js";

const { ELEVEN } = constants.conflicts;

/** @param {number[]} cards @param {number} rank */
const ofRank = (cards, rank) => cards.filter((card) => rankOf(card) === rank);

/** @param {Options} options @param {number[]} pool */
const mayOpen = (options, pool) =>
  !ofRank(pool, JACK).length &&
  (options.opening !== "redeal" || [QUEEN, KING].every((rank) => ofRank(pool, rank).length < 3));

/**
 * The cards that cannot have been laid, since in any order one of them would have captured.
 * @param {number[]} pool @returns {number[]}
 */
export function fromTheOpening(pool) {
  const others = (/** @type {number} */ card) => pool.filter((other) => other !== card);
  const laid = pool.find((card) => !((run.takers(bitsOf(others(card))) >> (rankOf(card) - 1)) & 1));
  return laid === undefined ? pool : fromTheOpening(others(laid));
}

/**
 * Whether these ranks fall into sets of 11, of which one has `begun`.
 * @type {(falling: number[], begun: number) => boolean}
 */
const makesElevens = remembered((falling, begun) => {
  if ((begun + sum(falling)) % ELEVEN) return false;
  const fits = (/** @type {number} */ rank, /** @type {number} */ place) =>
    begun + rank <= ELEVEN &&
    falling.indexOf(rank) === place &&
    makesElevens(
      falling.filter((_, other) => other !== place),
      (begun + rank) % ELEVEN,
    );
  return !falling.length || falling.slice(0, begun ? undefined : 1).some(fits);
});

/** A side, as a phrase in any language. @param {PasurKnown} known @param {number} side @returns {Fault} */
const named = ({ scores }, side) =>
  side && scores.length > 2
    ? { code: "pasur.side_of_seat", values: { seat: side } }
    : { code: side ? "pasur.other_side" : "pasur.own_side", values: {} };

/** @param {PasurKnown} known */
function checkCount(known) {
  const { options, scores, surs, piles } = known;
  const [target, limit, leading] = [Number(options.target), Number(options.sur_limit), highest(scores)];
  if (Math.max(...scores) >= target && leading.length === 1)
    throw conflict("pasur.has_won", { side: named(known, leading[0]), target });
  if (options.surs_cancel && count(surs, Boolean) > 1) throw conflict("pasur.surs_cancel");
  scores.forEach((score, own) => {
    const [pile, side] = [piles?.[own] ?? [], named(known, own)];
    if (surs[own] && limit > 0 && score >= limit) throw conflict("pasur.surs_over_limit", { side, limit });
    for (const royals of [QUEEN, KING].map((rank) => ofRank(pile, rank)))
      if (royals.length % 2) throw conflict("pasur.pile_unpaired", { side, cards: royals.map(nameOf) });
    const [numbers, jacks] = [
      pile
        .map(rankOf)
        .filter((rank) => rank < JACK)
        .reverse(),
      ofRank(pile, JACK).length,
    ];
    if (!(jacks ? numbers.length || jacks % 2 === 0 : makesElevens(numbers, 0)))
      throw conflict("pasur.pile_cannot_be", { side });
    if (hasWon(known, own, pile)) throw conflict("pasur.has_won", { side, target });
  });
}

/** At least one; or else the error names the first thing that leaves none. @param {PasurKnown} known */
export function possibleMoments(known) {
  const { options, players, hand, pool, piles, surs, scores, lastTaker } = known;
  const [oldest, held, free] = [fromTheOpening(pool), hand.length, freeIn(known)];
  if (oldest.length > POOL_SIZE || !mayOpen(options, oldest))
    throw conflict("pasur.pool_cannot_be", { cards: oldest.map(nameOf) });
  checkCount(known);

  let moments = range(PLAYS_A_ROUND).filter((at) => Math.floor(at / players) % HAND_SIZE === HAND_SIZE - held);
  /** @param {(moment: number) => unknown} fits @param {string} code @param {Fault["values"]} [values] */
  function require(fits, code, values) {
    if (!(moments = moments.filter(fits)).length) throw conflict(`pasur.${code}`, values);
  }
  const dealAt = (/** @type {number} */ played) => dealOf({ played, players });
  const inItsDeal = (/** @type {number} */ at) => dealAt(at) === (known.deal ?? dealAt(at));
  const hasItsLeader = (/** @type {number} */ at) => leaderAt(known, at) === (known.leader ?? leaderAt(known, at));
  const taken = (/** @type {number} */ at) => takenAt(known, at);

  if (piles) {
    const shown = piles.flat().length + pool.length;
    require((at) => at === shown - POOL_SIZE, "fits_no_deal", { count: shown, held });
    require(inItsDeal, "other_deal", { deal: dealAt(moments[0]) });
    require(hasItsLeader, "other_leader");
  } else {
    const most = free.length - sum([QUEEN, KING].map((rank) => ofRank(free, rank).length % 2));
    const hasRoom = (/** @type {number} */ at) => taken(at) === 0 || (at > 0 && taken(at) >= 2 && taken(at) <= most);
    require((at) => inItsDeal(at) && hasItsLeader(at) && hasRoom(at), "fits_no_moment", { count: pool.length, held });
    const harmless = count(free, (card) => !scores.every((_, side) => hasWon(known, side, [card])));
    require((at) => taken(at) <= harmless, "no_piles");
  }
  require((at) => at > 0 || mayOpen(options, pool), "opening_cannot_be");
  surs.forEach((own, side) => {
    const ranks = piles?.[side].map(rankOf) ?? [];
    const pairs = Math.floor(count(ranks, (rank) => rank > JACK) / 2);
    const elevens = Math.floor(sum(ranks.filter((rank) => rank < JACK)) / ELEVEN);
    const fewest = pairs + (Math.ceil(count(ranks, (rank) => rank === JACK) / 2) || elevens);
    const turns = (/** @type {number} */ at) => count(moversAt(known, at), (mover) => mover === side);
    require((at) => turns(at) >= fewest, "pile_too_soon", { side: named(known, side) });
    require((at) => own <= Math.min(piles ? pairs + elevens : own, turns(at)), "too_many_surs");
  });
  require((at) => 2 * sum(surs) <= Math.min(taken(at), at + 1), "too_many_surs");
  const hasTaker = (/** @type {number} */ at) => (taken(at) ? takersAt(known, at).length : lastTaker === undefined);
  if (lastTaker === undefined) require(hasTaker, "no_last_taker");
  else require(hasTaker, "not_last_taker", { side: named(known, lastTaker) });
  return moments;
}
