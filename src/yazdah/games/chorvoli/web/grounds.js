// Why a coin was won, in words. The server has worked out which rule decided it.

import { t } from "../../../web/core/text.js";

/** Empty for a stored review that lacks the grounds. @param {Showdown} showdown @param {Options} options */
export function whyWon({ grounds, shown, winner }, options) {
  if (!grounds) return "";
  const { rule, rival } = grounds;
  const [kind, beaten] = [winner, rival].map((seat) => shown.find((each) => each.seat === seat)?.kind);
  if (!kind || !beaten) return t(`chorvoli.grounds.${rule}`);
  // Such groups may differ in their lower cards, and still be equal.
  const byTopCard = !options.kickers && ["flush", "unrelated"].includes(kind);
  const variant = byTopCard && ["later", "earlier"].includes(rule) ? ".top_card" : "";
  return t(`chorvoli.grounds.${rule}${variant}`, {
    kind: t(`chorvoli.kind.${kind}`),
    beaten: t(`chorvoli.kind.${beaten}`).toLowerCase(),
  });
}
