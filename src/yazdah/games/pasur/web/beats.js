// Retells a state's rounds play by play, so that the table can show each step that led to it.

import { cardNames } from "../../../web/art/cards.js";
import { seatName, seatsOf, sideName } from "../../../web/board/names.js";
import { range } from "../../../web/core/dom.js";
import { t } from "../../../web/core/text.js";
import { describe, parseMove } from "./moves.js";
import { countSheet, countSpoken } from "./sheets.js";

export const HAND_SIZE = 4;
const BEATS_A_ROUND = 1000;

/** By value, so that a hand keeps its order as its cards go. @param {string[]} cards */
export function inOrder(cards) {
  const key = (/** @type {string} */ [rank, suit]) =>
    "A23456789TJQK".indexOf(rank) * 4 + "CDSH".indexOf(suit);
  return cards.sort((a, b) => key(a) - key(b));
}

/** The viewer's hand in a deal: what they went on to play, and what they still hold. @param {PasurState} state @param {PasurRound} round @param {number} deal */
function dealtHand(state, round, deal) {
  const length = HAND_SIZE * state.seats.length;
  const plays = round.plays
    .slice((deal - 1) * length, deal * length)
    .filter(({ seat }) => seat === state.seat);
  const held = round === state.round && deal === round.deal ? state.hand : [];
  return inOrder([...plays.map(({ move }) => parseMove(move).card), ...held]);
}

/** @param {PasurScene["piles"]} piles @param {number} side @param {string[]} cards @param {PasurPlay["sur"]} [sur] */
function afterCapture(piles, side, cards, sur) {
  const clubs = cards.filter((card) => card[1] === "C").length;
  return piles.map((pile, index) => {
    if (index === side) return { clubs: pile.clubs + clubs, surs: pile.surs + Number(sur === "scored") };
    // Where surs cancel, no more than one side holds any.
    return sur === "cancelled" && pile.surs > 0 ? { ...pile, surs: pile.surs - 1 } : pile;
  });
}

/** @param {PasurState} state @param {PasurRound} round */
function roundBeats(state, round) {
  const players = state.seats.length;
  /** @type {PasurBeat[]} */
  const beats = [];
  /** @type {PasurScene} */
  let scene = {
    pool: round.opening,
    hand: [],
    scores: round.scores,
    piles: round.scores.map(() => ({ clubs: 0, surs: 0 })),
    held: [],
    lastMoves: [],
    acting: null,
    played: 0,
  };
  let deal = 0;

  /** @param {Partial<PasurScene>} changes @param {Partial<Beat>} beat */
  function add(changes, beat) {
    scene = { ...scene, arrival: undefined, leaving: undefined, ...changes };
    const caption = [
      t("table.round", { n: round.number }),
      deal === round.deals ? t("pasur.last_deal") : t("pasur.deal", { n: deal, of: round.deals }),
    ];
    beats.push({
      id: round.number * BEATS_A_ROUND + 2 * beats.length,
      round: round.number,
      caption,
      hold: 600,
      say: "",
      scene,
      ...beat,
    });
  }

  function addDeal() {
    deal += 1;
    const hand = dealtHand(state, round, deal);
    const last = deal === round.deals;
    const say = [
      deal === 1 && t("pasur.say.opening", { n: round.number, cards: cardNames(round.opening) }),
      last && `${t("pasur.last_deal")}.`,
      hand.length > 0 && t("table.say.hand", { cards: cardNames(hand) }),
    ];
    const banner = last ? { title: t("pasur.last_deal"), detail: t("pasur.last_deal_detail") } : undefined;
    add(
      { hand, held: range(players).map(() => HAND_SIZE), acting: round.leader },
      { hold: last ? 1800 : 900, say: say.filter(Boolean).join(" "), banner },
    );
  }

  /** @param {PasurPlay} play */
  function addPlay(play) {
    const { seat, move, sur } = play;
    const { card, taken } = parseMove(move);
    const laid = {
      pool: [...scene.pool, card],
      hand: scene.hand.filter((held) => held !== card),
      held: scene.held.map((size, index) => size - Number(index === seat)),
      lastMoves: range(players).map((index) => (index === seat ? move : scene.lastMoves[index])),
      played: scene.played + 1,
      arrival: { card, seat },
    };
    const acting = laid.held.some(Boolean) ? (seat + 1) % players : null;
    const say = describe(state, play);
    if (taken.length === 0) return add({ ...laid, acting }, { hold: 900, say, sound: "card" });

    const cards = [card, ...taken];
    add({ ...laid, leaving: { cards, seat } }, { hold: 1200, say, sound: "take" });
    const after = {
      pool: scene.pool.filter((lying) => !cards.includes(lying)),
      piles: afterCapture(scene.piles, state.sides[seat], cards, sur),
      acting,
    };
    if (!sur) return add(after, {});
    const banner = {
      title: t(`pasur.sur.${sur}`),
      detail: sur === "scored" ? seatName(state, seat) : t(`pasur.sur.${sur}.detail`),
    };
    add(after, { hold: 1700, banner, say: `${banner.title} ${banner.detail}`, sound: "moment" });
  }

  addDeal();
  for (const play of round.plays) {
    addPlay(play);
    if (scene.played % (HAND_SIZE * players) === 0 && deal < round.deal) addDeal();
  }
  if (round.leftovers?.cards.length) {
    const { side, cards } = round.leftovers;
    const say = t("pasur.leftovers", { name: sideName(state, side) });
    add({ leaving: { cards, seat: seatsOf(state, side)[0] }, swept: true }, { hold: 2200, say, sound: "take" });
    add({ pool: [], piles: afterCapture(scene.piles, side, cards) }, {});
  }
  const { count } = round;
  if (count) {
    const scores = round.scores.map((score, side) => score + count[side].total);
    add(
      { scores, acting: null },
      { say: countSpoken(state, count), summary: () => countSheet(state, round, count) },
    );
  } else if (round === state.round && state.winners.length > 0) {
    // The match was resigned, so it is nobody's turn.
    beats[beats.length - 1].scene = { ...scene, acting: null };
  }
  return beats;
}

/** @param {PasurState} state */
export const beats = (state) =>
  [...state.previous, state.round].flatMap((round) => (round ? roundBeats(state, round) : []));
