// What sets two moves apart. It follows review/findings.py, which says why; a test holds the two equal.

import { ascending, without } from "../../../../../web/engine/cards.js";
import { mean, sortedBy, standardError, sum } from "../../../../../web/engine/lists.js";
import { constants } from "../manifest.js";
import { CLUBS, CLUBS_MAJORITY, clubsIn, partsOf, scoringCards } from "../moves.js";
import { wholeRound } from "../states.js";
import { chanceOfClubs, PARTS, split } from "./parts.js";
import { proofs, untilAFinish } from "./proofs.js";
import { Trial } from "./trial.js";

const { LEAST_CHANGE, LEAST_SHARE, LEAST_GAP, CLEAR_PART, MOST_NAMED, CLEARLY } = constants.findings;

/** @param {Finding} found */
export const isMarked = ({ could, had }) => Math.abs(could - had) >= LEAST_CHANGE;

export class Finder {
  /** @type {Trial | undefined} */
  #forPoints;
  /** @type {Trial | undefined} */
  #forTheWin;

  /** @param {PasurSeen[]} views @param {Draws} draws @param {boolean} forMatch */
  constructor(views, draws, forMatch) {
    this.views = views;
    this.draws = draws;
    this.forMatch = forMatch;
  }

  /** @param {string[]} moves The better, then the worse. @returns {Finding | undefined} */
  find(...moves) {
    const { views, draws, forMatch } = this;
    const forTheWin = forMatch ? (this.#forTheWin ??= new Trial(views, draws, true)) : undefined;
    if (forTheWin?.exact) {
      const pair = new Pair(forTheWin, moves);
      const race = pair.race();
      if (race.could !== race.had) return race;
      if (!pair.playouts.flat().some(({ endedEarly }) => endedEarly)) return pair.largestPart();
    }
    const pair = new Pair((this.#forPoints ??= new Trial(views.map(wholeRound), draws)), moves);
    if (forTheWin && views[0].options.early_finish && Math.max(...pair.parts) < CLEAR_PART) {
      const race = new Pair(forTheWin, moves).race();
      if (isMarked(race)) return race;
    }
    const found = forMatch || sum(pair.parts) >= LEAST_GAP ? pair.largestPart() : undefined;
    return found && { ...found, lines: found.lines?.map((line) => untilAFinish(views[0], line)) };
  }
}

/** Lists that come in twos are for the better move, then the worse. */
class Pair {
  /** @param {Trial} trial @param {string[]} moves */
  constructor(trial, moves) {
    const { playouts, parts, largest } = split(trial, moves);
    this.trial = trial;
    this.moves = moves.map(partsOf);
    this.playouts = playouts;
    this.parts = parts;
    this.largest = largest;
  }

  largestPart() {
    if (this.parts[this.largest] < LEAST_GAP) return undefined;
    const finders = { clubs: this.#clubs, surs: this.#surs, cards: this.#cards, last_capture: this.#lastCapture };
    return finders[PARTS[this.largest]].call(this);
  }

  race() {
    const finishes = this.#marks((_, turn, { endedEarly, turns }) => endedEarly && turn === turns.length - 1);
    return this.#event("race", ["finish", "their_finish"], finishes);
  }

  /**
   * @param {(made: Playout["turns"][0], turn: number, playout: Playout) => boolean | number} mark @returns {Marks[]}
   */
  #marks = (mark) =>
    this.playouts.map((own) => own.map((playout) => playout.turns.map((made, turn) => mark(made, turn, playout))));

  /** @param {Marks[]} events @param {(turn: number, playout: Playout) => boolean} wanted */
  #only = (events, wanted) =>
    events.map((marks, at) =>
      marks.map((turns, world) => turns.map((mark, turn) => wanted(turn, this.playouts[at][world]) && mark)),
    );

  /**
   * How many more of them a play-out has after the better move.
   * @param {Marks[]} events @param {(turn: number, playout: Playout) => boolean} counted
   */
  #change(events, counted) {
    const [better, worse] = this.#only(events, counted).map(perPlayout);
    return better - worse;
  }

  /** @param {Finding} found @param {Marks[]} events @returns {Finding} */
  #proven = (found, events) => ({
    ...found,
    lines: proofs(this.trial, this.playouts, events),
    exact: this.trial.exact,
  });

  /** @param {string} cause @param {string[]} prizes Ours, then theirs. @param {Marks[]} all @returns {Finding} */
  #event(cause, prizes, all) {
    const { isOurs, isWithin, exact } = this.trial;
    const near = this.#only(all, (turn, playout) => isWithin(playout, turn, 2));
    const [gained, prevented] = [this.#change(near, isOurs), -this.#change(near, (turn) => !isOurs(turn))];
    const ours = gained >= prevented;
    if (Math.max(gained, prevented) <= 0) return { cause, prize: prizes[0], could: 0, had: 0 };
    const whose = (/** @type {number} */ deals) => (/** @type {number} */ turn, /** @type {Playout} */ playout) =>
      isOurs(turn) === ours && isWithin(playout, turn, deals);
    const deals = this.#change(near, whose(1)) / (ours ? gained : -prevented) >= 2 * LEAST_SHARE ? 1 : 2;
    const events = this.#only(near, whose(deals));
    const [could, had] = exact
      ? [+ours, +!ours]
      : events.map((marks) => mean(marks.map((turns) => +turns.some(Boolean))));
    return this.#proven({ cause, prize: prizes[+!ours], could, had, deals }, events);
  }

  /** @returns {Finding} */
  #surs() {
    const surs = this.#marks(({ sur }) => sur);
    const found = this.#event("surs", ["sur", "their_sur"], surs);
    const enough = LEAST_SHARE * Math.abs(found.could - found.had);
    if (found.prize === "their_sur")
      return -this.#change(surs, (turn) => turn === 1) > enough ? { ...found, way: "left_open" } : found;
    if (surs[0].every(([first]) => first) && !surs[1].some(([first]) => first))
      return { ...found, way: "at_once", means: [this.moves[0].card] };
    return this.#kept(found, surs, enough);
  }

  #chancesOfClubs() {
    const [could, had] = this.playouts.map((own) => chanceOfClubs(this.trial, own));
    return { cause: "clubs", prize: "clubs", could, had };
  }

  #clubs() {
    const { exact, isOurs, side, view } = this.trial;
    const { found, moved } = this.#moved(this.#chancesOfClubs(), new Map(CLUBS.map((card) => [card, 1])));
    const events = this.#marks(({ haul }, turn, { turns }) => {
      if (!exact) return haul.some((card) => (moved.length ? moved : CLUBS).includes(card));
      const earlier = turns.slice(0, turn).flatMap((made, at) => (isOurs(at) === isOurs(turn) ? made.haul : []));
      const held = clubsIn([...view.piles[isOurs(turn) ? side : 1 - side], ...earlier]);
      return held < CLUBS_MAJORITY && held + clubsIn(haul) >= CLUBS_MAJORITY;
    });
    return this.#proven(found, events);
  }

  #cards() {
    const { found, moved } = this.#moved(
      { cause: "cards", prize: "cards", could: 0, had: 0 },
      scoringCards(this.trial.view.options),
    );
    const cards = this.trial.exact ? moved : (found.way === "kept" ? moved : (found.means ?? moved)).slice(0, 1);
    const [could, had] = cards.length ? this.#holdings(cards[0]).map(mean) : [0, 0];
    const has = (/** @type {number[]} */ among) => among.some((card) => cards.includes(card));
    return this.#proven(
      { ...found, could, had, cards },
      this.#marks(({ haul }, _, { leftovers }) => has(haul) && !has(leftovers)),
    );
  }

  #lastCapture() {
    const { exact, side, view } = this.trial;
    const [could, had] = this.playouts.map((own) => mean(own.map(({ lastTaker }) => +(lastTaker === side))));
    const [clubs, enough] = [this.#chancesOfClubs(), LEAST_SHARE * (could - had)];
    const also = clubs.could - clubs.had >= enough && isMarked(clubs) ? { ...clubs, exact } : undefined;
    const cards = (exact ? this.playouts[0][0].leftovers : []).filter(
      (card) => scoringCards(view.options).has(card) || (also && CLUBS.includes(card)),
    );
    const lasts = this.#marks(
      ({ haul }, turn, { turns }) => haul.length > 0 && !turns.slice(turn + 1).some((made) => made.haul.length),
    );
    const found = {
      cause: "last_capture",
      prize: cards.length ? "leftovers" : "last_capture",
      could,
      had,
      cards,
      also,
    };
    return this.#proven(
      this.#kept(found, lasts, enough),
      this.#marks(() => false),
    );
  }

  /** By play-out, 1 if the mover's side has won it. One still in play may go to any side. @param {number} card */
  #holdings = (card) =>
    this.playouts.map((own) =>
      own.map(({ piles }) => {
        const holder = piles.findIndex((pile) => pile.includes(card));
        return holder < 0 ? 1 / piles.length : +(holder === this.trial.side);
      }),
    );

  /** @param {Finding} found @param {Map<number, number>} worths @returns {{found: Finding, moved: number[]}} */
  #moved(found, worths) {
    const { isOurs, isInSight, view } = this.trial;
    const shifts = [...worths].map(([card, worth]) => {
      const [better, worse] = this.#holdings(card);
      const changes = better.map((held, world) => held - worse[world]);
      return {
        card,
        gain: worth * mean(changes),
        isClear: mean(changes) >= Math.max(LEAST_CHANGE, CLEARLY * standardError(changes)),
      };
    });
    const enough = LEAST_SHARE * sum(shifts.map(({ gain }) => gain));
    const marked = sortedBy(
      shifts.filter(({ isClear }) => isClear),
      ({ gain }) => -gain,
    );
    const most = marked.filter(({ gain }) => gain >= LEAST_SHARE * marked[0].gain).slice(0, MOST_NAMED);
    const moved = most.map(({ card }) => card);

    const [atOnce, instead] = this.moves.map(({ haul }) => ascending(haul));
    const lying = without([...view.pool, this.moves[1].card], instead);
    /** @param {number} card */
    const isLeftOpen = (card) =>
      lying.includes(card) &&
      -this.#change(
        this.#marks(({ haul }) => haul.includes(card)),
        (turn, playout) => !isOurs(turn) && isInSight(playout, turn),
      ) >=
        2 * LEAST_CHANGE;
    for (const [way, fits] of /** @type {const} */ ([
      ["at_once", (/** @type {number} */ card) => atOnce.includes(card) && !instead.includes(card)],
      ["left_open", isLeftOpen],
    ])) {
      const means = most.filter(({ card }) => fits(card));
      if (means.length && sum(means.map(({ gain }) => gain)) >= enough)
        return { found: { ...found, way, means: means.map(({ card }) => card) }, moved };
    }
    const hauled = this.#marks(({ haul }) => sum(haul.map((card) => worths.get(card) ?? 0)));
    return { found: this.#kept(found, hauled, enough), moved };
  }

  /**
   * Whether the worse move's card gains so much more when it is played later.
   * @param {Finding} found @param {Marks[]} gains @param {number} enough @returns {Finding}
   */
  #kept(found, gains, enough) {
    const { card } = this.moves[1];
    const gained = this.#change(gains, (turn, { turns }) => turns[turn].card === card);
    return card !== this.moves[0].card && gained >= Math.max(enough, LEAST_CHANGE)
      ? { ...found, way: "kept", means: [card] }
      : found;
  }
}

/** @param {Marks} marks */
const perPlayout = (marks) => mean(marks.map((turns) => sum(turns.map(Number))));
