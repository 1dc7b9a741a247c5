// The verdict on a finished match's deal. The check itself loads when it is first asked for.

import { icon } from "../art/icons.js";
import { loadGame } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { loadModule } from "../core/loading.js";
import { language, listOf, t } from "../core/text.js";
import { button } from "../ui/controls.js";

const PATIENCE_MS = 15000;
const ICONS = /** @type {const} */ ({ fair: "shield", partial: "question", failed: "warning" });
/** @type {Map<string, Promise<DealFinding>>} A screen is drawn many times, and checked once. */
const findings = new Map();

/** @param {State} state */
async function check(state) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const [checkDeal, gameLoaded] = await Promise.all([
    loadModule("web/deal/check.js", patience.signal),
    loadGame(state.game, patience.signal),
  ]);
  if (!checkDeal || !gameLoaded) throw new Error("offline");
  return /** @type {(state: State) => Promise<DealFinding>} */ (checkDeal)(state);
}

/** @param {DealFinding} finding */
const sentence = ({ key, limits = [], values }) =>
  t(key, { ...values, limits: listOf(limits.map((limit) => t(limit, values))) });

/** A node that fills itself in; nothing until the match is over. @param {State} state */
export function dealVerdict(state) {
  if (state.status !== "finished" || state.unrated === "device") return null;
  const key = [state.table, state.seat, state.commitment, state.seed, state.nonces].join();
  const node = h("div.deal-verdict", { role: "status", "data-own": true, "data-key": language() + key });

  async function fill() {
    patch(node, h("span", {}, t("deal.checking")));
    const pending = findings.get(key) ?? check(state);
    findings.set(key, pending);
    const finding = await pending.catch(() => null);
    if (!finding) {
      findings.delete(key);
      return patch(node, h("span", {}, t("deal.unchecked")), button(t("deal.retry"), fill));
    }
    node.dataset.outcome = finding.outcome;
    patch(node, icon(ICONS[finding.outcome]), h("span", {}, sentence(finding)));
  }

  fill();
  return node;
}
