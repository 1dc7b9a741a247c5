// A review's figures and reasons, in the reader's language.

import { cardNames } from "../art/cards.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { locale, t } from "../core/text.js";

/** Only a game that has one is ever reviewed. @param {string} game */
export const reviewOf = (game) => /** @type {GameReview} */ (modules[game].review);

/** @param {string} game @param {number} value */
export const rounded = (game, value) => Number(value.toFixed(reviewOf(game).places));

/** "2.5 points". @param {string} game @param {number} value */
export const amount = (game, value) => t(`${game}.amount`, { n: rounded(game, value) });

/** @param {string} game @param {Reason} reason */
export function reasonText(game, { code, values }) {
  const { cards, rank, kind } = /** @type {{cards?: string[], rank?: string, kind?: string}} */ (values);
  return t(`${game}.reason.${code}`, {
    ...values,
    ...(cards && { cards: cardNames(cards) }),
    ...(rank && { rank: t(`rank.${rank}`) }),
    ...(kind && { kind: t(`${game}.kind.${kind}`) }),
  });
}

/** @param {string} game @param {ReviewedMove} move */
export function gradeChip(game, { mistake, loss, values }) {
  const grade = mistake ? "mistake" : values.length === 1 ? "forced" : loss ? "fine" : "best";
  return h(`span.chip.grade-${grade}`, {}, t(`review.grade.${grade}`, { amount: amount(game, loss) }));
}

/** A loss in a column of figures. @param {string} game @param {number} loss */
export function lossFigure(game, loss) {
  const { places } = reviewOf(game);
  return loss.toLocaleString(locale(), { minimumFractionDigits: places, maximumFractionDigits: places });
}
