// The daily deal's result, beside the strongest bot's and the other players'.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { keepOwnSeat } from "../core/matches.js";
import { goWhenMade, link } from "../core/navigation.js";
import { locale, signed, t } from "../core/text.js";
import { amount, percent, reviewOf, rounded } from "../review/words.js";
import { button, copyable } from "../ui/controls.js";

/** @param {Daily} daily @param {DailyResult} result */
export function dailyResult({ day, ends_at, url, state: { game, seat } }, { points, master, others }) {
  const margin = (/** @type {number[]} */ scores) => reviewOf(game).margin(scores, 0);
  /** Summed over the other players. @param {(theirs: number) => number} worth */
  const total = (worth) => others.reduce((sum, each) => sum + each.count * worth(margin(each.points)), 0);
  const [own, players] = [margin(points), total(() => 1)];
  const lead = own - margin(master);
  const beside = t(lead > 0 ? "daily.above" : lead < 0 ? "daily.below" : "daily.level", {
    amount: amount(game, Math.abs(lead)),
  });
  const date = new Date(day).toLocaleDateString(locale(), { dateStyle: "long", timeZone: "UTC" });
  // The margin itself would tell how good the cards are.
  const line = t("daily.line", { game: t(`${game}.title`), date, beside });
  const share = () => navigator.share({ text: line, url }).catch(() => {});

  /** @param {string} label @param {number} value */
  const row = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, signed(rounded(game, value))));

  async function makeReview() {
    const { review } = await request(`/daily/${game}/review?day=${day}`, { body: {} });
    keepOwnSeat(review, seat);
    return review;
  }

  const next = new Date(1000 * ends_at).toLocaleString(locale(), { weekday: "long", hour: "numeric", minute: "2-digit" });
  return [
    h("h2.verdict", {}, beside),
    h(
      "dl.facts.answer",
      {},
      row(t("daily.you"), own),
      row(t("daily.master"), margin(master)),
      players > 0 && row(t("daily.others", { n: players }), total((theirs) => theirs) / players),
    ),
    h(
      "p.hint",
      {},
      players ? t("daily.rank", { percent: percent(total((theirs) => Number(own >= theirs)) / players) }) : t("daily.first"),
    ),
    button(t("review.title"), () => goWhenMade("review", makeReview()), { icon: "chart", "data-first": true }),
    "share" in navigator && button(t("daily.share"), share, { icon: "share" }),
    copyable(t("daily.copy"), `${line}\n${url}`, "auto"),
    h("p.hint", {}, 1000 * ends_at > Date.now() && t("daily.next", { when: next })),
    button(t("practice.leave"), link("practise"), { class: "quiet" }),
  ];
}
