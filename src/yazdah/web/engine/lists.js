/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, place) => place);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {number[]} numbers */
export const mean = (numbers) => sum(numbers) / numbers.length;

/** @param {number[]} numbers @param {number} [lost] Degrees of freedom. */
export function standardError(numbers, lost = 0) {
  const middle = mean(numbers);
  return Math.sqrt(sum(numbers.map((number) => (number - middle) ** 2)) / (numbers.length - lost) / numbers.length);
}

/** @template T @param {T[]} items @param {(item: T, place: number) => unknown} holds */
export const count = (items, holds) => items.filter(holds).length;

/** @template T @param {T[]} items */
export const distinct = (items) => [...new Set(items)];

/** A sorted copy, by the first of the keys that differs. Equals keep their order.
 * @template T @param {T[]} items @param {...(item: T) => number | boolean} keys
 */
export const sortedBy = (items, ...keys) =>
  [...items].sort((one, other) => keys.reduce((order, key) => order || +key(one) - +key(other), 0));

/** The first of the greatest. @template T @param {T[]} items @param {(item: T) => number} worth */
export const greatest = (items, worth) => items.reduce((best, item) => (worth(item) > worth(best) ? item : best));

/** The places of the highest number. @param {number[]} numbers */
export const highest = (numbers) => range(numbers.length).filter((place) => numbers[place] === Math.max(...numbers));

/** With this place's entry first. @template T @param {T[]} items @param {number} first */
export const turned = (items, first) => [...items.slice(first), ...items.slice(0, first)];

/** Keeps each result for good, by the arguments' JSON. @template {(...given: any[]) => any} F @param {F} make */
export function remembered(make) {
  const made = new Map();
  return /** @type {F} */ (
    (...given) => {
      const key = JSON.stringify(given);
      return made.has(key) ? made.get(key) : made.set(key, make(...given)).get(key);
    }
  );
}
