// Puzzles with no server. The rating moves here as a stand-in, until the server has heard the answers.

import { Refusal } from "../core/api.js";
import { catalogue, offers } from "../core/catalogue.js";
import { release } from "../core/release.js";
import { load, save } from "../core/storage.js";
import { askEngine } from "./engine.js";
import { sendAnswerLater } from "./unsent.js";

const NEAREST = 10;
const [STREAK_START, STREAK_STEP] = [900, 50];
/** Elo's K, which falls from the first to the second as answers add up. */
const [FIRST_STEP, LEAST_STEP] = [200, 24];
const PROVISIONAL_ANSWERS = 10;

const puzzled = () =>
  catalogue.games.map(({ name }) => name).filter((name) => offers(name, "puzzle") && release.games[name].engine);

/** @param {string} game @returns {Solver} */
const solverOf = (game) =>
  load(`solver.${game}`, { rating: 1200, provisional: true, tried: 0, solved: 0, streak: 0, best_streak: 0 });

/** @returns {string[]} */
const answered = () => load("solver.answered", []);

/** @param {string} id */
async function find(id) {
  for (const game of puzzled()) {
    const listed = (await askEngine("listPuzzles", game)).find((each) => each.id === id);
    if (listed) return { game, listed };
  }
  // A player's own mistakes are kept on the server.
  throw new Refusal(release.server ? "offline" : "no_puzzle");
}

/** @returns {Promise<PracticeSummary>} */
export async function practiceSummary() {
  /** @type {PracticeSummary["games"]} */
  const games = {};
  for (const game of puzzled()) {
    /** @type {Record<string, number>} */
    const themes = {};
    for (const theme of (await askEngine("listPuzzles", game)).flatMap((each) => each.themes))
      themes[theme] = (themes[theme] ?? 0) + 1;
    games[game] = { solver: solverOf(game), themes, mistakes_due: 0, daily: "new" };
  }
  return { games };
}

/** @param {string} id @returns {Promise<Puzzle>} */
export async function shownPuzzle(id) {
  const { game, listed } = await find(id);
  const state = await askEngine("posePuzzle", game, id);
  return { id, state, exact: listed.exact, own: false, rating: listed.rating, solver: solverOf(game) };
}

/** @param {Record<string, string>} wish */
export async function nextPuzzle({ game, mode, theme }) {
  if (mode === "mistakes") throw new Refusal(release.server ? "offline" : "no_puzzle");
  const offered = (await askEngine("listPuzzles", game)).filter(({ themes }) => !theme || themes.includes(theme));
  const [{ rating, streak }, done] = [solverOf(game), new Set(answered())];
  const aim = mode === "streak" ? STREAK_START + STREAK_STEP * streak : rating;
  const fresh = offered
    .filter(({ id }) => !done.has(id))
    .sort((one, other) => Math.abs(one.rating - aim) - Math.abs(other.rating - aim));
  const choices = fresh.length > 0 ? fresh.slice(0, NEAREST) : offered;
  return shownPuzzle(choices[Math.floor(Math.random() * choices.length)]?.id);
}

/** @param {string} id @param {SolutionRequest} solution @returns {Promise<GradedPuzzle>} */
export async function gradedPuzzle(id, solution) {
  const { game, listed } = await find(id);
  const [graded, before] = [await askEngine("gradePuzzle", game, id, solution.moves), solverOf(game)];
  if (graded.outcome === "going_on") return graded;
  if (answered().includes(id)) return { ...graded, solver: before };
  const solved = Number(graded.outcome === "right");
  const expected = 1 / (1 + 10 ** ((listed.rating - before.rating) / 400));
  const change = Math.round(Math.max(LEAST_STEP, FIRST_STEP / Math.sqrt(before.tried + 1)) * (solved - expected));
  const streak = solution.streak ? solved * (before.streak + 1) : before.streak;
  const solver = {
    ...{ rating: before.rating + change, provisional: before.provisional && before.tried + 1 < PROVISIONAL_ANSWERS },
    ...{
      tried: before.tried + 1,
      solved: before.solved + solved,
      streak,
      best_streak: Math.max(streak, before.best_streak),
    },
  };
  save(`solver.${game}`, solver);
  save("solver.answered", [...answered(), id]);
  sendAnswerLater(id, solution);
  return { ...graded, solver, change, ...(solution.streak && !solved && { ended_streak: before.streak }) };
}
