// Loss a move, over all of a player's matches.

import { h } from "../core/dom.js";
import { locale, t } from "../core/text.js";

/** A mean loss is far smaller than one mistake, so it needs more places. @param {number} loss */
export const lossAMove = (loss) => loss.toLocaleString(locale(), { maximumSignificantDigits: 2 });

/** @param {GameProgress} progress */
export function trendGraph({ trend, matches }) {
  if (trend.length < 2) return null;
  const losses = trend.map(({ loss, moves }) => loss / moves);
  const top = Math.max(...losses) || 1;
  let before = 0;
  const middles = trend.map((stretch) => (before += stretch.matches) - stretch.matches / 2);
  const [first, last] = [middles[0], middles[middles.length - 1]];
  const line = losses.map((loss, index) => `${(100 * (middles[index] - first)) / (last - first)} ${100 - (90 * loss) / top}`);
  const [start, end] = [trend[0], trend[trend.length - 1]].map(({ at }) =>
    new Date(1000 * at).toLocaleDateString(locale(), { dateStyle: "medium" }),
  );
  const [earliest, latest] = [losses[0], losses[losses.length - 1]].map(lossAMove);
  /** @param {string} loss @param {string} day */
  const label = (loss, day) => h("span", { dir: document.dir }, h("b", {}, loss), day);
  return h(
    "figure.trend",
    { role: "img", "aria-label": t("progress.trend.spoken", { n: matches, earliest, latest }) },
    h("small.hint", {}, t("progress.trend")),
    h(
      "div.plot",
      {},
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        h("path.area", { d: `M0 100L${line.join("L")}V100Z` }),
        h("path.line", { d: `M${line.join("L")}` }),
      ),
    ),
    h("div.trend-ends", { dir: "ltr" }, label(earliest, start), label(latest, end)),
  );
}
