// Each job that the page may ask for. asking.d.ts describes them.

import { ascending, cardOf } from "./cards.js";
import { Coach } from "./coach.js";
import { Draws } from "./draws.js";
import { within } from "./kernels.js";
import { remembered } from "./lists.js";
import { grade, library, posed } from "./puzzles.js";
import { dealtOn, optionsOf, stateOf, withMove } from "./referee.js";
import { Refused } from "./refusing.js";
import { retry, reviewRound, summarise } from "./reviews.js";

/** A slow device tries fewer worlds rather than keep a player waiting. */
const THINKING_MS = 1200;

/** @type {(name: string) => Promise<GameEngine>} */
const imported = remembered(async (name) => {
  const module = await import(`../../games/${name}/web/engine/index.js`).catch(() => undefined);
  if (!module) throw new Refused("offline");
  return module.default;
});

/**
 * @param {{game: string, rules?: string, options?: object | null, seats?: unknown[], players?: number | null}} table
 */
async function gameFor(table) {
  const game = await imported(table.game);
  await game.prepare({
    options: optionsOf(game, table),
    players: table.seats?.length ?? table.players ?? game.fewestPlayers,
  });
  return game;
}

/** @param {string} name */
const puzzlesOf = async (name) => library(name, (await imported(name)).fewestPlayers);

/** @param {string} name @param {string} id @returns {Promise<[GameEngine, import("./puzzles.js").ShippedPuzzle]>} */
async function puzzleCalled(name, id) {
  const puzzle = (await puzzlesOf(name)).find((each) => each.id === id);
  if (!puzzle) throw new Refused("no_puzzle");
  return [await gameFor(puzzle.start), puzzle];
}

/** @param {GameEngine} game @param {State} state @param {string} level @param {Draws} draws */
const thinking = (game, state, level, draws) =>
  within(THINKING_MS, () => game.choose(game.viewOf(state), level, draws));

/**
 * @type {{[Job in keyof EngineJobs]: (...given: Parameters<EngineJobs[Job]>) => Promise<ReturnType<EngineJobs[Job]>>}}
 */
export const jobs = {
  wake: async (game) => void (await gameFor({ game })),

  async advance(match, seed, made) {
    const game = await gameFor(match);
    return dealtOn(game, made ? withMove(game, match, made.seat, made.move) : match, seed);
  },
  stateOf: async (match, seat) => stateOf(await gameFor(match), match, seat),

  choose: async (state, level, seed) => thinking(await gameFor(state), state, level, new Draws(seed)),
  async hint(state) {
    const [game, draws] = [await gameFor(state), new Draws(`hint ${state.turn} ${state.hand}`)];
    const move = thinking(game, state, game.judging.strongestLevel, draws);
    const vetted = within(2 * THINKING_MS, () => new Coach(game, state, draws).hint(move));
    return { type: "hint", turn: state.turn, ...vetted };
  },
  async advise(question) {
    const game = await gameFor(question);
    const { details = {}, seed = 0 } = question;
    const [players, hand] = [question.players ?? game.fewestPlayers, ascending([...question.hand].map(cardOf))];
    const known = { options: optionsOf(game, question), players, hand, details };
    return { ...game.advise(known, new Draws(`advice ${seed}`)), engine: game.judging.engine };
  },

  summarise: async (match) => summarise(await gameFor(match), match),
  reviewRound: async (match, round) => reviewRound(await gameFor(match), match, round),
  retry: async (match, asked) => retry(await gameFor(match), match, asked),

  listPuzzles: async (name) =>
    (await puzzlesOf(name)).map(({ id, rating, themes, exact }) => ({ id, rating, themes, exact })),
  async posePuzzle(name, id) {
    const [game, puzzle] = await puzzleCalled(name, id);
    return posed(game, puzzle, puzzle.start);
  },
  gradePuzzle: async (name, id, moves) => grade(...(await puzzleCalled(name, id)), moves),
};
