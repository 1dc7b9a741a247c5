// One judge for reviews, second tries and hints. It follows coaching.py, and a test holds the two equal.

import { range, sortedBy } from "./lists.js";
import { percentOf, reason, valueOf, withNotes } from "./reasons.js";

/**
 * `ranking` has every move with its cost, from the advised one down.
 * @typedef {{weighing: Weighing, move: string, ranking: MoveValue[], isMistake: boolean, forMatch: boolean}} Verdict
 */

/** With this move at their head, if it is as good as any. @param {MoveValue[]} values @param {string} move */
export const bestFirst = (values, move) =>
  valueOf(move, values).loss ? values : sortedBy(values, (value) => value.move !== move);

/**
 * Its margin, and its `win_loss` if that is what counts.
 * @param {Verdict} verdict @param {string} move @returns {MoveValue}
 */
export const judgedValue = ({ weighing: { values, wins }, forMatch }, move) => ({
  ...valueOf(move, values),
  ...(forMatch && { win_loss: valueOf(move, wins).loss }),
});

/** @param {Verdict} verdict @param {string} move */
const winPercent = ({ weighing }, move) => percentOf(weighing.winChance) - percentOf(valueOf(move, weighing.wins).loss);

export class Coach {
  /** @param {GameEngine} game @param {State} state That of the seat to act. @param {Draws} draws */
  constructor(game, state, draws) {
    this.game = game;
    this.view = game.viewOf(state);
    this.draws = draws;
    this.rules = game.judging.coaching;
    this.lead = this.rules.LEAST_LEAD * game.judging.leastMistake;
  }

  /** @param {{loss: number, error: number}} value @param {number} least */
  #isClear = ({ loss, error }, least) => loss >= least && loss > this.rules.STANDARD_ERRORS * error;

  plainMove = () => this.game.choose(this.view, this.game.judging.plainLevel, this.draws);

  /** @param {string} move @returns {Verdict} */
  judge(move) {
    const [weighing, least] = [this.game.weigh(this.view, move, this.draws), this.game.judging.leastMistake];
    const ranking = bestFirst(weighing.stakes ?? weighing.values, move);
    const cost = valueOf(move, ranking);
    if (!weighing.stakes) return { weighing, move, ranking, isMistake: this.#isClear(cost, least), forMatch: false };

    const { LEAST_WIN_LOSS, LEAST_STAKE } = this.rules;
    const [played, advised] = [move, ranking[0].move].map((each) => valueOf(each, weighing.values));
    const losesChance = valueOf(move, weighing.wins).loss >= LEAST_WIN_LOSS;
    const points = { loss: played.loss - advised.loss, error: Math.hypot(played.error, advised.error) };
    const isMistake =
      (losesChance && this.#isClear(cost, least)) ||
      (this.#isClear(points, least) && this.#isClear(cost, LEAST_STAKE * least));
    const isAtStake = weighing.wins.some(({ loss }) => loss >= LEAST_WIN_LOSS);
    return { weighing, move, ranking, isMistake, forMatch: isMistake ? losesChance : isAtStake };
  }

  /** @param {Verdict} verdict */
  whyMistaken(verdict) {
    const [move, advised] = [verdict.move, verdict.ranking[0].move];
    const found = this.game.whyWorse(this.view, judgedValue(verdict, move), judgedValue(verdict, advised), this.draws);
    const figures = { could: winPercent(verdict, advised), had: winPercent(verdict, move) };
    return verdict.forMatch ? withNotes(found, reason("risks_match", figures)) : found;
  }

  /** For a hard move found. @param {Verdict} verdict */
  praise(verdict) {
    const equals = verdict.ranking.filter(({ loss, error }) => loss + error < 1e-9).map(({ move }) => move);
    const next = verdict.ranking.find(({ move }) => !equals.includes(move));
    if (verdict.ranking[0].move !== verdict.move || !next || next.loss < this.lead) return null;
    const tempting = this.plainMove();
    if (equals.includes(tempting) || !this.judge(tempting).isMistake) return null;
    if (range(this.rules.PLAIN_DRAWS).some(() => equals.includes(this.plainMove()))) return null;
    const cost = valueOf(next.move, this.judge(next.move).ranking);
    return this.#isClear(cost, this.lead) ? this.whyGood(verdict, tempting) : null;
  }

  /** This move, or the advised one if it is a mistake, and why. @param {string} move */
  hint(move) {
    const verdict = this.judge(move);
    if (verdict.isMistake) verdict.move = verdict.ranking[0].move;
    return { move: verdict.move, reason: this.whyGood(verdict, this.plainMove()) };
  }

  /** @param {Verdict} verdict @param {string} tempting */
  whyGood(verdict, tempting) {
    const { move, weighing, ranking, forMatch } = verdict;
    const [own, richest] = [valueOf(move, ranking).loss, weighing.values[0].move];
    const figures = { could: winPercent(verdict, move), had: winPercent(verdict, richest) };
    const givesUpPoints = forMatch && valueOf(move, weighing.values).loss >= this.lead && figures.could > figures.had;
    const isClose = (/** @type {MoveValue} */ rival) => rival.loss - own < this.lead;
    const rivals = sortedBy(
      ranking.filter(({ loss }) => loss > own),
      (rival) => !(givesUpPoints && rival.move === richest),
      isClose,
      (rival) => isClose(rival) || rival.move !== tempting,
      (rival) => (isClose(rival) ? -rival.loss : rival.loss),
    );
    const found = this.game.whyGood(
      this.view,
      judgedValue(verdict, move),
      rivals.map((rival) => judgedValue(verdict, rival.move)),
      this.draws,
    );
    return givesUpPoints ? withNotes(found, reason("plays_for_match", figures)) : found;
  }
}
