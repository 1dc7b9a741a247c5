// This browser's evidence about the deal: see docs/fairness.md.

import { randomHex } from "../core/api.js";
import { keepMatch, keptMatch } from "../core/matches.js";

/** Keeps the first commitment seen at a table. @param {State} state */
export function keepCommitment({ table, commitment }) {
  if (!keptMatch(table).commitment) keepMatch(table, { commitment });
}

/** This seat's share of the shuffle. It exists only once the commitment is kept. @param {State} state */
export function nonceFor(state) {
  keepCommitment(state);
  const nonce = keptMatch(state.table).nonce ?? randomHex();
  keepMatch(state.table, { nonce });
  return nonce;
}

/** The key of a warning, if the server's word differs from what was kept. @param {State} state */
export function dealWarning(state) {
  const { commitment, nonce } = keptMatch(state.table);
  if (commitment && commitment !== state.commitment) return "deal.commitment_changed";
  if (nonce && state.status !== "waiting" && !state.nonces.includes(nonce)) return "deal.nonce_missing";
  return null;
}

/** @param {State} state @param {string} file */
export function verifyCommand(state, file) {
  const { commitment = state.commitment, nonce } = keptMatch(state.table);
  return `yazdah verify ${file} --commitment ${commitment}${nonce ? ` --nonce ${nonce}` : ""}`;
}
