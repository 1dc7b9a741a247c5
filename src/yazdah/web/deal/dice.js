// The draws of docs/fairness.md, which must never change.

import { sha256Words } from "../core/sha256.js";

const WORDS = 2 ** 32;

/** @param {string} seed @param {string[]} nonces @param {number} round @returns {Dice} */
export function hashDice(seed, nonces, round) {
  /** @type {number[]} */
  let words = [];
  let block = 0;

  /** @param {number} stop */
  function below(stop) {
    for (;;) {
      if (!words.length) words = sha256Words(`yazdah:${seed}:${nonces.join(",")}:${round}:${block++}`);
      const word = Number(words.shift());
      if (word < WORDS - (WORDS % stop)) return word % stop;
    }
  }

  /** @param {string[]} cards */
  function shuffled([...cards]) {
    for (let last = cards.length - 1; last > 0; last--) {
      const other = below(last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }

  return { below, shuffled };
}
