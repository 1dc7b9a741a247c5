// Runs the engine's jobs in Node: a line of JSON in, and a line out. Its argument is a folder of the page's files.

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

globalThis.fetch = async (address) => new Response(await readFile(address));
const load = (path) => import(pathToFileURL(`${process.argv[2]}/${path}`));
const [{ jobs }, { Draws }] = await Promise.all([load("web/engine/jobs.js"), load("web/engine/draws.js")]);

async function gameAt(state) {
  const { default: game } = await load(`games/${state.game}/web/engine/index.js`);
  await game.prepare({ options: state.options, players: state.seats.length });
  return game;
}

const more = {
  /** With a seed, and with all the time that it wants. */
  async chooseBy(state, level, seed) {
    const game = await gameAt(state);
    return game.choose(game.viewOf(state), level, new Draws(seed));
  },
  /** With no time to spare, or with all that it wants. */
  async weighBy(state, move, isHurried) {
    const [game, { within }] = [await gameAt(state), await load("web/engine/kernels.js")];
    return within(isHurried ? 0 : Infinity, () => game.weigh(game.viewOf(state), move, new Draws("0")));
  },
  async hintBy(state, move, seed) {
    const { Coach } = await load("web/engine/coach.js");
    return new Coach(await gameAt(state), state, new Draws(seed)).hint(move);
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [job, ...given] = JSON.parse(line);
  const answer = await (jobs[job] ?? more[job])(...given).then(
    (result) => ({ result: result ?? null }),
    (error) => ({ refusal: error.refusal, stack: error.stack }),
  );
  console.log(JSON.stringify(answer));
}
