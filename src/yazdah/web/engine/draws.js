// Seeded chance for the bots and the review: Doty-Humphrey's small fast counting generator. It never deals.

import { sha256Words } from "../core/sha256.js";
import { sum } from "./lists.js";

const WORDS = 2 ** 32;

export class Draws {
  #words;

  /** @param {string} seed */
  constructor(seed) {
    this.#words = Uint32Array.from(sha256Words(seed).slice(0, 4));
  }

  #word() {
    const [a, b, c, counter] = this.#words;
    const word = (a + b + counter) >>> 0;
    this.#words.set([b ^ (b >>> 9), c + (c << 3), ((c << 21) | (c >>> 11)) + word, counter + 1]);
    return word;
  }

  /** @param {number} count Up to 64. */
  bits = (count) => ((BigInt(this.#word()) << 32n) | BigInt(this.#word())) >> BigInt(64 - count);

  fraction = () => this.#word() / WORDS;

  /** @param {number} stop */
  below = (stop) => Math.floor(this.fraction() * stop);

  /** @template T @param {T[]} items */
  any = (items) => items[this.below(items.length)];

  /** @template T @param {T[]} items @param {number[]} weights */
  weighted(items, weights) {
    let left = this.fraction() * sum(weights);
    return items.find((_, place) => (left -= weights[place]) < 0) ?? items[items.length - 1];
  }

  /** @template T @param {T[]} items */
  shuffled([...items]) {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
