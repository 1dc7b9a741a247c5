// Works a finished match's deal out again, and holds it against the record and what this device saw.

import { modules } from "../core/catalogue.js";
import { sha256 } from "../core/sha256.js";
import {
  dealWarning,
  evidenceOf,
  fetchRecord,
  isBound,
  noncesIn,
  ORDERED_DECK,
  packetLetter,
  readCards,
  UNSEEN,
} from "../tables/index.js";
import { hashDice } from "./dice.js";

const ROUNDS_AT_A_TIME = 25;

/** @param {string} key @param {DealFinding["values"]} [values] @returns {DealFinding} */
const failure = (key, values) => ({ outcome: "failed", key, values });

/** The server writes each key on a line, with values that are JSON too. @param {string} record @param {string} key */
const valuesIn = (record, key) =>
  record
    .split("\n")
    .filter((line) => line.startsWith(`${key} = `))
    .map((line) => line.slice(`${key} = `.length).replaceAll('", "', '","'));

/** @param {State} state @param {string} record */
function recordFault({ commitment, seed, nonces, rounds }, record) {
  const differs = Object.entries({ commitment, seed, nonces }).some(
    ([key, value]) => valuesIn(record, key).join() !== JSON.stringify(value),
  );
  return differs || valuesIn(record, "deck").length !== rounds.length ? failure("deal.record_differs") : null;
}

/** A resigned round is not in the record, but what was seen of it is checked. @param {State} state @param {string} record */
async function deckFault(state, record) {
  const { shuffle } = modules[state.game];
  const [recorded, { cards = {} }] = [valuesIn(record, "deck"), evidenceOf(state.table)];
  const size = shuffle?.packetSize(state.options) ?? 1;
  const numbers = new Set([...recorded.map((_, index) => index + 1), ...Object.keys(cards).map(Number)]);
  for (const n of numbers) {
    if (n % ROUNDS_AT_A_TIME === 0) await new Promise((resume) => setTimeout(resume));
    const dice = hashDice(state.seed ?? "", state.nonces, n);
    const deck = shuffle?.deck?.(ORDERED_DECK, dice, state) ?? dice.shuffled(ORDERED_DECK);
    if (n <= recorded.length && recorded[n - 1] !== `"${deck.join(" ")}"`)
      return failure("deal.deck_differs", { n });
    const misplaced = (/** @type {string} */ card, /** @type {number} */ place) =>
      ![UNSEEN, packetLetter(Math.floor(place / size))].includes(cards[n][ORDERED_DECK.indexOf(card)]);
    if (cards[n] && deck.some(misplaced)) return failure("deal.cards_differ", { n });
  }
  return null;
}

/** Why this device cannot vouch for the shuffle, if it cannot. @param {State} state @param {Evidence} kept */
function shareLimit({ seat, nonces }, kept) {
  if (seat === null) return "deal.limit_watched";
  const sent = noncesIn(kept);
  const other = [seat, ...(kept.playedIn ?? [])].find((place) => !sent.includes(nonces[place]));
  if (other === undefined) {
    if (!isBound(nonces[seat])) return "deal.limit_unbound";
    return kept.earlierNonces?.length ? "deal.limit_redrawn" : null;
  }
  if (!nonces[other]) return "deal.limit_stood_in";
  const outdated = sent.length > 0 && !nonces.some((nonce) => sent.includes(nonce));
  return outdated ? "deal.limit_reseated" : "deal.limit_other_device";
}

/** What follows when nothing differs. @param {State} state @returns {DealFinding} */
function assurance(state) {
  const kept = evidenceOf(state.table);
  if (!kept.commitment) return { outcome: "partial", key: "deal.saw_nothing" };
  const [seen, rounds] = [Object.keys(kept.cards ?? {}).length, state.round?.number ?? 0];
  const missed = seen < rounds ? (seen ? "deal.limit_some_rounds" : "deal.limit_no_rounds") : null;
  const limits = [shareLimit(state, kept), missed].filter((limit) => limit !== null);
  const values = { seen, rounds, n: noncesIn(kept).length };
  if (limits.length) return { outcome: "partial", key: "deal.partial", limits, values };
  const alone = state.seats.filter(({ bot }) => !bot).length === 1;
  return { outcome: "fair", key: alone ? "deal.fair" : "deal.fair_in_company" };
}

/** Rejects if the record is needed and cannot be had. @param {State} state @returns {Promise<DealFinding>} */
export default async function checkDeal(state) {
  const warning = dealWarning(state);
  if (warning) return failure(warning);
  const seed = state.seed ?? "";
  if (!/^[0-9a-f]{64}$/.test(seed) || sha256(seed) !== state.commitment) return failure("deal.seed_differs");
  readCards();
  const record = await fetchRecord(state.table);
  return recordFault(state, record) ?? (await deckFault(state, record)) ?? assurance(state);
}
