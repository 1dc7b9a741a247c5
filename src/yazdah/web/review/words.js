// A review's figures and reasons, in the reader's language.

import { cardNames } from "../art/cards.js";
import { seatName } from "../board/names.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { hasText, locale, t } from "../core/text.js";

/** Only a game that has one is ever reviewed. @param {string} game */
export const reviewOf = (game) => /** @type {GameReview} */ (modules[game].review);

/** @param {string} game @param {number} value */
export const rounded = (game, value) => Number(value.toFixed(reviewOf(game).places));

/** "2.5 points". @param {string} game @param {number} value */
export const amount = (game, value) => t(`${game}.amount`, { n: rounded(game, value) });

/** "12%". A small chance keeps a decimal, so that it does not read as none. @param {number} chance */
export const percent = (chance) =>
  chance.toLocaleString(locale(), { style: "percent", maximumFractionDigits: chance < 0.01 ? 1 : 0 });

/** What a move gave away, in what it was judged by. @param {string} game @param {ReviewedMove} move */
export const costText = (game, { for_match, win_loss = 0, loss }) =>
  for_match ? t("review.coach.chance", { percent: percent(win_loss) }) : amount(game, loss);

/** The same, short enough for a list. @param {string} game @param {ReviewedMove} move */
export const costFigure = (game, { for_match, win_loss = 0, loss }) =>
  for_match ? t("review.chance_lost", { percent: percent(win_loss) }) : amount(game, loss);

/**
 * A coach speaks to the reader of their own move, and of anyone else by name; or with "now", of a move
 * that is yet to be made.
 * @param {Pick<State, "game" | "seat" | "seats" | "sides">} state @param {number} seat @param {Reason} reason
 * @param {"now"} [tense]
 */
export function reasonText(state, seat, reason, tense) {
  const voice = tense ?? (seat === state.seat && "you");
  /** @param {Sentence} sentence */
  function worded({ code, values }) {
    const { cards, rank } = /** @type {{cards?: string[], rank?: string}} */ (values);
    const key = `${state.game}.reason.${code}`;
    return t(voice && hasText(`${key}.${voice}`) ? `${key}.${voice}` : key, {
      ...values,
      name: tense ? "" : seatName(state, seat),
      ...(cards && { cards: cardNames(cards) }),
      ...(rank && { rank: t(`rank.${rank}`) }),
      ...reviewOf(state.game).wordsFor?.(values),
    });
  }
  return [reason, ...(reason.notes ?? [])].map(worded).join(" ");
}

/** @param {ReviewedMove} move */
function gradeOf({ covered, mistake, praise, loss, cost = loss, values }) {
  if (covered) return "covered";
  if (praise) return "praised";
  return mistake ? "mistake" : values.length === 1 ? "forced" : cost ? "fine" : "best";
}

/** @param {string} game @param {ReviewedMove} move */
export function gradeChip(game, move) {
  const grade = gradeOf(move);
  const text =
    grade === "mistake" && move.for_match
      ? t("review.grade.mistake.match", { percent: percent(move.win_loss ?? 0) })
      : t(`review.grade.${grade}`, { amount: amount(game, move.loss) });
  return h(`span.chip.grade-${grade}`, {}, text);
}

/** A loss in a column of figures. @param {string} game @param {number} loss */
export function lossFigure(game, loss) {
  const { places } = reviewOf(game);
  return loss.toLocaleString(locale(), { minimumFractionDigits: places, maximumFractionDigits: places });
}
