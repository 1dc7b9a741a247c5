// Pasur's kernels, with the networks and tables that they read.

import { Kernels } from "../../../../web/engine/kernels.js";
import { remembered } from "../../../../web/engine/lists.js";
import { fetched } from "../../../../web/engine/refusing.js";
import { layouts, presets, signatures } from "./manifest.js";

export const kernels = new Kernels(signatures, layouts, 32);
export const { run } = kernels;

/** @type {Record<string, KernelRecord>} By seating, once `prepare` has loaded them. */
export const networks = {};
/** @type {Record<string, Float32Array>} By seating and preset. */
export const equities = {};

/** @param {Options} options @param {number} players */
export const seatingOf = (options, players) =>
  options.teams && players === 4 ? "teams" : ["two", "three", "four"][players - 2];

/** A NumPy file of finite 16-bit floats. @param {string} name */
async function numbersIn(name) {
  const file = await (await fetched(new URL(`${name}.bin`, import.meta.url))).arrayBuffer();
  const halves = new Uint16Array(file, 10 + new DataView(file).getUint16(8, true));
  return Float32Array.from(halves, (half) => {
    const [exponent, fraction] = [(half >> 10) & 31, half & 1023];
    return (half >> 15 ? -1 : 1) * (exponent ? fraction + 1024 : 2 * fraction) * 2 ** (exponent - 25);
  });
}

const loadKernels = remembered(() => kernels.load(new URL("kernels.wasm", import.meta.url)));

const loadSeating = remembered(async (/** @type {string} */ seating) => {
  const tables = Object.keys(presets).map((preset) => `${seating}-${preset}`);
  const [weights, ...chances] = await Promise.all(
    [`${seating}/weights`, ...tables.map((name) => `equity/${name}`)].map(numbersIn),
  );
  tables.forEach((name, place) => (equities[name] = chances[place]));
  (networks[seating] = kernels.record("network")).bytes.set(new Uint8Array(weights.buffer));
});

/** @type {GameEngine["prepare"]} */
export const prepare = ({ options, players }) => Promise.all([loadKernels(), loadSeating(seatingOf(options, players))]);
