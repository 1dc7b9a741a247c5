// A round with every card known, played by the kernels, and told in the wire's form.

import { cardOf, cardsOf, nameOf, rankOf } from "../../../../web/engine/cards.js";
import { highest, range } from "../../../../web/engine/lists.js";
import { kernels, run } from "./module.js";
import { ACE, cardPoints, clubsIn, JACK, legalMoves, partsOf, poolAfter } from "./moves.js";
import { dealsFor, endedEarly, HAND_SIZE, play, POOL_SIZE, sidesOf, stateBefore, wholeRound } from "./states.js";

/** @param {RoundSetting} setting @param {string[]} deck */
function dealt(setting, deck) {
  const state = Object.assign(stateBefore(setting), { deck: deck.map(cardOf) });
  run.begin(state);
  return state;
}

/** @param {Options} options @param {number[]} pile @param {number} surs @param {number} total @returns {PasurCount} */
function countOf(options, pile, surs, total) {
  const worth = (/** @type {(card: number) => boolean} */ wanted) => cardPoints(options, pile.filter(wanted));
  const forSurs = surs * Number(options.sur_points);
  const points = {
    clubs: total - forSurs - cardPoints(options, pile),
    aces: worth((card) => rankOf(card) === ACE),
    jacks: worth((card) => rankOf(card) === JACK),
    two_of_clubs: worth((card) => nameOf(card) === "2C"),
    ten_of_diamonds: worth((card) => nameOf(card) === "TD"),
    surs: forSurs,
  };
  return { clubs: clubsIn(pile), surs, points, total };
}

/** @type {GameEngine["round"]} */
export const round = (setting, deck, moves) =>
  kernels.scratch(() => {
    const { options, players, leader, scores } = setting;
    const state = dealt(setting, deck);
    const plays = moves.map((move) => {
      const [seat, sur] = [Number(state.seat), play(state, move)];
      return { seat, move, ...(sur && { sur }) };
    });
    const opening = deck.slice(HAND_SIZE * players, HAND_SIZE * players + POOL_SIZE);
    const lying = moves.reduce(poolAfter, opening.map(cardOf));
    const [isOver, early, taker] = [Boolean(state.over), endedEarly(state), Number(state.last_taker)];
    const isSwept = isOver && !early && taker >= 0;
    const hands = range(players).map((seat) => cardsOf(state.hands[seat]));
    const [piles, surs] = [scores.map((_, side) => cardsOf(state.piles[side])), Array.from(state.surs, Number)];
    const points = scores.map((_, side) => run.points(state, side));
    const deal = (Number(state.dealt) - POOL_SIZE) / HAND_SIZE / players;
    const after = scores.map((score, side) => score + points[side]);
    const isWon = highest(after).length === 1 && Math.max(...after) >= Number(options.target);
    return {
      toAct: isOver ? [] : [Number(state.seat)],
      movers: plays.map(({ seat }) => seat),
      hands: hands.map((hand) => hand.map(nameOf)),
      count: isOver ? { points, winners: isWon ? highest(after) : [], nextLeader: (leader + 1) % players } : undefined,
      described: () => ({
        opening,
        pool: isSwept ? [] : lying.map(nameOf),
        plays,
        deal,
        deals: dealsFor(players),
        hand_sizes: hands.map((hand) => hand.length),
        piles: piles.map((pile, side) => ({
          cards: pile.length,
          clubs: clubsIn(pile),
          surs: surs[side],
          points: cardPoints(options, pile),
        })),
        leftovers: isSwept ? { side: taker, cards: lying.map(nameOf) } : null,
        count: isOver ? piles.map((pile, side) => countOf(options, pile, surs[side], points[side])) : null,
        early,
      }),
      seenBy(seat, mayMove) {
        const hand = seat === null ? [] : hands[seat];
        return { hand: hand.map(nameOf), legal_moves: mayMove ? legalMoves(hand, lying).sort() : [] };
      },
      read(text, seat) {
        const cards = (/** @type {string} */ move) => String([move.slice(0, 2), ...move.slice(3).split("+").sort()]);
        const ways = legalMoves(hands[seat], lying).filter((move) => move.startsWith(text.slice(0, 2)));
        // A card alone stands for its one capture.
        return text.length === 2 && ways.length === 1 ? ways[0] : ways.find((move) => cards(move) === cards(text));
      },
    };
  });

/** @param {PasurState} state @returns {PasurSeen} */
export function viewOf({ options, seats, sides, seat, hand, round }) {
  const { leader, scores, opening, pool, plays, piles } = /** @type {PasurRound} */ (round);
  const hauls = plays.map((made) => ({ side: sides[made.seat], haul: partsOf(made.move).haul }));
  return {
    ...{ options, players: seats.length, leader, scores, seat: Number(seat), played: plays.length },
    hand: hand.map(cardOf),
    pool: pool.map(cardOf),
    piles: scores.map((_, own) => hauls.flatMap(({ side, haul }) => (side === own ? haul : []))),
    surs: piles.map(({ surs }) => surs),
    lastTaker: hauls.filter(({ haul }) => haul.length).at(-1)?.side ?? null,
    history: { opening: opening.map(cardOf), moves: plays.map(({ move }) => move) },
  };
}

/** Side 0's, with the best play. @param {RoundSetting} setting @param {string[]} deck @param {string[]} moves */
const openMargin = (setting, deck, moves) =>
  kernels.scratch(() => {
    const state = dealt(wholeRound(setting), deck);
    for (const move of moves) play(state, move);
    const lead = run.points(state, 0) - run.points(state, 1);
    if (state.over) return lead;
    const gain = run.best_gain(
      kernels.record("solving"),
      kernels.record("transpositions"),
      kernels.record("tree"),
      state,
    );
    return sidesOf(setting.options, setting.players)[Number(state.seat)] ? lead - gain : lead + gain;
  });

/** @type {NonNullable<GameEngine["luck"]>} */
export function luck(setting, deck, moves) {
  if (setting.scores.length !== 2) return undefined;
  const positions = moves.length + round(setting, deck, moves).toAct.length;
  const starts = range(positions).filter((made) => made % (HAND_SIZE * setting.players) === 0);
  return {
    deals: starts.map((made) => openMargin(setting, deck, moves.slice(0, made))),
    final: openMargin(setting, deck, moves),
  };
}
