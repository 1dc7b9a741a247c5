// The moves, ranked, and what the advice took for granted.

import { h } from "../../core/dom.js";
import { listOf, t } from "../../core/text.js";
import { amount, reasonText, reviewOf, rounded } from "../../review/words.js";

/** @param {number} chance */
const percent = (chance) => Math.round(100 * chance);

/** Only what is certain reads as 100%. @param {number} chance */
const winningText = (chance) =>
  t(`advice.winning${chance < 0.01 ? ".slight" : chance > 0.99 && chance < 1 ? ".high" : ""}`, { n: percent(chance) });

/**
 * Near a match's end, the moves after the best go by their chance of winning it.
 * @param {string} game @param {Options} options @param {Ranking} advice @param {(move: string) => Child} offers
 */
export function rankedMoves(game, options, { moves, best, exact, assumed }, offers) {
  /** @param {AdvisedMove} advised */
  const worth = ({ move, winning = 0 }) => (move === best ? Infinity : percent(winning));
  const ranked = [...moves].sort((one, other) => worth(other) - worth(one));
  const forMatch = ranked[0].winning !== undefined;
  const state = { game, seat: 0, seats: [], sides: [] };

  /** @param {AdvisedMove} advised @param {number} place */
  function row(advised, place) {
    const { move, loss, error, winning, reason } = advised;
    const free = !rounded(game, loss);
    const cost = t(error ? "advice.costs_about" : "advice.costs", { amount: amount(game, loss) });
    const verdict = place === 0 ? t("advice.best") : !free ? cost : !forMatch && t("advice.as_good");
    const figures = [
      forMatch && winningText(winning ?? 0),
      place === 0 && !free && cost,
      !free && loss < 2 * error && t("advice.close"),
    ];
    return h(
      "li.advised",
      { class: place === 0 && "best", "data-key": move },
      h("div.advised-move", {}, reviewOf(game).picture(advised, options), verdict && h("b", {}, verdict)),
      figures.map((figure) => figure && h("p.hint", {}, figure)),
      reason && h("p.reason", {}, reasonText(state, 0, reason, "now")),
      offers(move),
    );
  }

  const guessed = listOf(assumed.map(({ code }) => t(`advice.assumed.${code}`)));
  const notes = [
    forMatch && t("advice.for_match"),
    reviewOf(game).legend?.(),
    exact && t("advice.exact"),
    guessed && t("advice.assumed", { list: guessed }),
  ];
  return [h("ol.ranking", {}, ranked.map(row)), notes.map((note) => note && h("p.hint", {}, note))];
}
