// Moves played out by the kernels on the same sampled worlds. It follows review/playouts.py.

import { cardsOf, rankOf } from "../../../../../web/engine/cards.js";
import { count, range } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { kernels, run } from "../module.js";
import { JACK, packed, unpacked } from "../moves.js";
import { isOpen, Search } from "../search.js";
import { dealOf, dealsFor, endedEarly, HAND_SIZE, sidesOf, sideToAct, unseenIn } from "../states.js";

/** @param {PasurSeen} view */
function dealsToPlay(view) {
  const left = dealsFor(view.players) - dealOf(view) + 1;
  const jacks = (/** @type {number[]} */ cards) => count(cards, (card) => rankOf(card) === JACK);
  return left <= constants.playouts.NEAR || (jacks([...view.hand, ...view.pool]) && jacks(unseenIn(view)) <= 1)
    ? left
    : 2;
}

/** One position, or several guesses at it. It lives until the scratch memory around it is freed. */
export class Trial {
  /** @type {Map<string, Playout[]>} */
  #played = new Map();
  #guesses;

  /** @param {PasurSeen[]} views @param {Draws} draws */
  constructor(views, draws, forMatch = false) {
    this.views = views;
    this.view = views[0];
    this.side = sideToAct(this.view);
    this.deals = Math.max(...views.map(dealsToPlay));
    const allOpen = views.every(isOpen);
    this.exact = allOpen && views.length === 1;
    const { MOST_BATCHES, POOLED_BATCHES } = constants.parts;
    this.batches = allOpen ? 1 : views.length === 1 ? MOST_BATCHES : POOLED_BATCHES;
    const each = allOpen ? 1 : Math.ceil(constants.playouts.BATCH / views.length);
    // All worlds are drawn now, since there is no room to keep a search for each guess.
    this.#guesses = views.map((view) =>
      kernels.scratch(() => {
        const search = new Search(view, draws.bits(64), forMatch);
        /** @type {Uint8Array[][]} */
        const batches = range(this.batches).map(() =>
          search.sampleWorlds(each).items.map((/** @type {KernelRecord} */ world) => world.bytes.slice()),
        );
        return { batches, network: search.network, work: search.work };
      }),
    );
  }

  /** @param {number} turn From now. */
  seatAt = (turn) => (this.view.seat + turn) % this.view.players;

  /** @param {number} turn */
  isOurs = (turn) => sidesOf(this.view.options, this.view.players)[this.seatAt(turn)] === this.side;

  /**
   * Whether a turn belongs to so many deals, the present one included.
   * @param {Playout} playout @param {number} turn @param {number} deals
   */
  isWithin = ({ inDeal }, turn, deals) => turn < inDeal + (deals - 1) * HAND_SIZE * this.view.players;

  /** In the present deal, or the reply. @param {Playout} playout @param {number} turn */
  isInSight = (playout, turn) => turn === 1 || this.isWithin(playout, turn, 1);

  /** A batch has the same worlds for every move. @param {string} move @param {number} number */
  batch(move, number) {
    const key = `${move} ${number}`;
    const playouts =
      this.#played.get(key) ??
      this.#guesses.flatMap(({ batches, network, work }) =>
        kernels.scratch(() => {
          const records = kernels.array("playout", batches[number].length);
          batches[number].forEach((world, place) => (records.items[place].end.bytes = world));
          run.play_out(records, packed(move), this.deals, network, work);
          return /** @type {KernelRecord[]} */ (records.items).map((record) => playoutOf(record, this.side));
        }),
      );
    this.#played.set(key, playouts);
    return playouts;
  }
}

/** @param {KernelRecord} record @param {number} side The mover's. @returns {Playout} */
function playoutOf({ end, moves, surs, turns, in_deal, leftovers }, side) {
  const sides = Number(end.sides);
  return {
    turns: range(Number(turns)).map((turn) => ({ ...unpacked(moves[turn]), sur: surs[turn] > 0 })),
    inDeal: Number(in_deal),
    piles: [...end.piles.slice(0, sides)].map(cardsOf),
    surs: [...end.surs.slice(0, sides)].map(Number),
    lastTaker: Number(end.last_taker),
    leftovers: cardsOf(leftovers),
    endedEarly: endedEarly(end),
    margin: run.margin(end, side),
  };
}
