// The requests that this device answers in the server's place, in the wire's own forms.

import { Refusal } from "../core/api.js";
import { release } from "../core/release.js";
import { askEngine } from "./engine.js";
import { gradedPuzzle, nextPuzzle, practiceSummary, shownPuzzle } from "./puzzles.js";
import { matchHere, newMatchHere } from "./store.js";
import { sendUnsent } from "./unsent.js";

/** A review is not stored, but lasts as long as the tab. @type {Map<string, ReviewedRound>} */
const reviewed = new Map();

/** @param {string} game */
function checkEngine(game) {
  if (!release.games[game]?.engine) throw new Refusal("offline");
}

/** @param {string} id */
async function finishedMatch(id) {
  const { match } = matchHere(id) ?? {};
  if (!match?.rounds.length || (await askEngine("stateOf", match, null)).status !== "finished")
    throw new Refusal("no_review");
  return match;
}

/** @param {PracticeRequest} asked */
function practiceState({ game, rules = "basic", options, players, seat = 0, rounds }) {
  checkEngine(game);
  const seats = Array(players).fill({ name: null, bot: null });
  const match = /** @type {PlayedMatch} */ ({ game, rules, options, seats, rounds });
  return askEngine("stateOf", match, seat);
}

/**
 * Each gets the request's body, and then the parts of its path.
 * @type {[RegExp, (body: any, ...parts: string[]) => unknown][]}
 */
const ROUTES = [
  [/^\/practice$/, (body) => (body ? practiceState(body) : practiceSummary())],
  [/^\/advice$/, (question) => (checkEngine(question.game), askEngine("advise", question))],
  [/^\/advice\/(\w+)\/wake$/, (_, game) => (checkEngine(game), askEngine("wake", game))],
  [/^\/puzzles\?(.*)$/, (_, query) => nextPuzzle(Object.fromEntries(new URLSearchParams(query)))],
  [/^\/puzzles\/(.*)$/, (solution, id) => (solution ? gradedPuzzle(id, solution) : shownPuzzle(id))],
  [
    /^\/reviews\/([^/]+)$/,
    async (_, id) => ({ ...(await askEngine("summarise", await finishedMatch(id))), review: id, url: "" }),
  ],
  [/^\/reviews\/([^/]+)\/retry$/, async (asked, id) => askEngine("retry", await finishedMatch(id), asked)],
  [
    /^(\/reviews\/([^/]+)\/rounds\/(\d+))$/,
    async (_, path, id, round) =>
      reviewed.get(path) ??
      reviewed.set(path, await askEngine("reviewRound", await finishedMatch(id), Number(round))).get(path),
  ],
];

export default {
  sendUnsent,

  /** Gives its id, once the engine is known to run. @param {Omit<PlayedMatch, "rounds">} setup */
  async createTable(setup) {
    checkEngine(setup.game);
    await askEngine("wake", setup.game);
    return newMatchHere(setup);
  },

  /** @param {string} path @param {object} [body] @returns {Promise<any>} */
  async answer(path, body) {
    for (const [pattern, respond] of ROUTES) {
      const [found, ...parts] = path.match(pattern) ?? [];
      if (found) return respond(body, ...parts);
    }
    throw new Refusal("no_server");
  },
};
