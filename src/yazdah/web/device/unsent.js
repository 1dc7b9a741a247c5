// What was done here that the server has yet to hear of. Each request is safe to send twice.

import { Refusal, request } from "../core/api.js";
import { forgetMatch, keepMatch, keptMatches, unsentMatches } from "../core/matches.js";
import { ensurePlayer, player, refreshPlayer } from "../core/player.js";
import { release } from "../core/release.js";
import { keysFrom, load, save } from "../core/storage.js";
import { matchHere, recordOf } from "./store.js";

/** Of the matches that the server has too, so many stay to be reviewed with no connection. */
const COPIES_KEPT = 20;
const FINAL = ["bad_record", "bad_request", "bad_name", "too_large", "no_puzzle", "illegal_move"];

/** @type {Promise<unknown> | undefined} */
let sending;

/** @param {string} puzzle @param {SolutionRequest} solution */
export function sendAnswerLater(puzzle, solution) {
  if (release.server) save(`unsent.${puzzle}`, { puzzle, solution, at: Date.now() });
}

/** Resolves to the answer, or to a refusal that no later try would change. @param {string} path @param {object} body */
async function send(path, body) {
  const answer = await /** @type {(path: string, extras: object) => Promise<any>} */ (request)(path, { body }).catch(
    (error) => error,
  );
  if (answer instanceof Refusal ? !FINAL.includes(answer.code) : "waiting" in answer) throw new Refusal("busy");
  return answer;
}

async function sendAll() {
  await ensurePlayer();
  if (!player()) return;
  for (const { table: id } of unsentMatches().reverse()) {
    const kept = matchHere(id);
    const answer = kept && (await send("/me/matches", { id, record: recordOf(kept, Infinity), at: kept.opened }));
    if (matchHere(id)) keepMatch(id, { joined: answer.table ?? "" });
  }
  const copies = keptMatches().filter(({ joined }) => joined);
  for (const { table } of copies.slice(COPIES_KEPT)) forgetMatch(table);
  const answers = keysFrom("unsent.").map((key) => load(key, { puzzle: "", solution: {}, at: 0 }));
  for (const { puzzle, solution } of answers.sort((one, other) => one.at - other.at)) {
    await send(`/puzzles/${puzzle}`, solution);
    save(`unsent.${puzzle}`, null);
  }
  await refreshPlayer();
}

/** What cannot be sent now waits for the next time. */
export const sendUnsent = () =>
  (sending ??= sendAll()
    .catch((error) => error instanceof Refusal || console.error(error))
    .finally(() => (sending = undefined)));
