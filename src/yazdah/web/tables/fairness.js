// This device's evidence about the deal: see docs/fairness.md.

import { randomHex } from "../core/api.js";
import { gameInfo, modules } from "../core/catalogue.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { sha256 } from "../core/sha256.js";

const BOUND_MARK = "5ea7ed005ea7ed00";
const BOUND_NONCE = new RegExp(`^([0-9a-f]{32})${BOUND_MARK}[0-9a-f]{32}$`);
export const ORDERED_DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
export const UNSEEN = ".";
const SEEN_IN_TWO_PACKETS = "!";

/** @type {Map<string, Evidence>} A watcher's lasts only as long as the page: what is stored is listed as a match. */
const watched = new Map();
/** @type {State[]} Those that came before their game's code, which alone can read their cards. */
let unread = [];

/** @param {number} packet */
export const packetLetter = (packet) => String.fromCharCode(65 + packet);

/** @param {string} table @returns {Evidence} */
export const evidenceOf = (table) => ({ ...watched.get(table), ...keptMatch(table) });

/** @param {State} state @param {Evidence} more */
function keep({ table, seat }, more) {
  if (seat === null) watched.set(table, { ...watched.get(table), ...more });
  else keepMatch(table, { ...evidenceOf(table), ...more });
}

/** Every nonce that this device has sent to a table, the latest last. @param {Evidence} evidence */
export const noncesIn = ({ earlierNonces = [], nonce }) => (nonce ? [...earlierNonces, nonce] : []);

/** @param {Options} options */
const byName = (options) => Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1));

/** The rules in a form that can be compared. @param {State} state */
const rulesOf = ({ game, options }) => sha256(JSON.stringify([game, byName(options)])).slice(0, 32);

/** @param {string} random @param {State} state @param {number} seat */
function boundNonce(random, { commitment, game, options, seats }, seat) {
  const basic = gameInfo(game)?.presets.basic ?? {};
  const changes = Object.fromEntries(byName(options).filter(([name, value]) => value !== basic[name]));
  const kinds = seats.map(({ bot }) => bot ?? "human");
  const binding = sha256(JSON.stringify([random, commitment, game, changes, kinds, seat]));
  return random + BOUND_MARK + binding.slice(0, 32);
}

/** @param {string} nonce */
export const isBound = (nonce) => BOUND_NONCE.test(nonce);

/** Only a bound nonce can fail to. @param {string} nonce @param {State} state @param {number} seat */
export const nonceFits = (nonce, state, seat) =>
  !isBound(nonce) || nonce === boundNonce(nonce.slice(0, 32), state, seat);

/** Keeps what a state shows of the deal. @param {State} state */
export function witness(state) {
  const { commitment, playedIn = [] } = evidenceOf(state.table);
  if (!commitment) {
    // What is first shown together with the seed promises nothing.
    if (state.status === "finished") return;
    keep(state, { commitment: state.commitment, rules: rulesOf(state) });
  }
  if (state.status === "playing" && state.seat !== null && !playedIn.includes(state.seat))
    keep(state, { playedIn: [...playedIn, state.seat] });
  if (state.round) unread.push(state);
  readCards();
}

/** Keeps the packet in which each card was seen, for the states whose game has loaded. */
export function readCards() {
  for (const state of unread) {
    const cards = { ...evidenceOf(state.table).cards };
    const sightings = modules[state.game]?.shuffle?.sightings(state) ?? [];
    for (const { round, packet, cards: seen } of sightings) {
      const [letters, letter] = [[...(cards[round] ?? UNSEEN.repeat(52))], packetLetter(packet)];
      for (const index of seen.map((card) => ORDERED_DECK.indexOf(card)))
        letters[index] = [UNSEEN, letter].includes(letters[index]) ? letter : SEEN_IN_TWO_PACKETS;
      if (seen.length) cards[round] = letters.join("");
    }
    if (sightings.length) keep(state, { cards });
  }
  unread = unread.filter(({ game }) => !modules[game]);
}

/**
 * This seat's share of the shuffle, which is kept before it can be sent. Each seating gets a fresh one, or
 * whoever knows the seed could choose a seating for its cards.
 * @param {State} state
 */
export function nonceFor(state) {
  witness(state);
  const [evidence, seat] = [evidenceOf(state.table), state.seat ?? 0];
  if (evidence.nonce && isBound(evidence.nonce) && nonceFits(evidence.nonce, state, seat))
    return evidence.nonce;
  const nonce = boundNonce(randomHex(), state, seat);
  keep(state, { nonce, earlierNonces: noncesIn(evidence) });
  return nonce;
}

/** The key of a warning, if the server's word differs from what was kept. @param {State} state */
export function dealWarning(state) {
  const { seat, seats, nonces } = state;
  const evidence = evidenceOf(state.table);
  if (!state.commitment && !evidence.commitment) return null;
  if (evidence.commitment && evidence.commitment !== state.commitment) return "deal.commitment_changed";
  if (evidence.rules && evidence.rules !== rulesOf(state)) return "deal.rules_changed";
  if (state.status === "waiting") return null;
  if (nonces.some((nonce, place) => !nonceFits(nonce, state, place))) return "deal.seating_changed";
  const sent = noncesIn(evidence);
  if (seat !== null && evidence.nonce && !nonces.some((nonce) => sent.includes(nonce))) {
    // In company, play can begin without someone whose connection dropped as they sent theirs.
    const stoodIn = !nonces[seat] && seats.filter(({ bot }) => !bot).length > 1;
    if (!stoodIn && nonceFits(evidence.nonce, state, seat)) return "deal.nonce_missing";
  }
  const malformed = (/** @type {string} */ nonce, /** @type {number} */ place) =>
    nonce && (seats[place].bot || !/^[0-9a-f]{1,128}$/i.test(nonce));
  if (nonces.length !== seats.length || nonces.some(malformed)) return "deal.nonce_added";
  return seat !== null && seats[seat].bot ? "deal.seating_changed" : null;
}

/** @param {State} state @param {string} file */
export function verifyCommand(state, file) {
  const evidence = evidenceOf(state.table);
  const nonce = noncesIn(evidence).find((sent) => state.nonces.includes(sent)) ?? evidence.nonce;
  // The commitment is the server's text, and is about to be pasted into a shell.
  const commitment = evidence.commitment?.replace(/\W/g, "");
  const flags = [commitment && `--commitment ${commitment}`, nonce && `--nonce ${nonce}`];
  return ["yazdah verify", file, ...flags].filter(Boolean).join(" ");
}

/** The record's text. @param {string} table */
export async function fetchRecord(table) {
  const answer = await fetch(`/api/tables/${table}/record`);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}
