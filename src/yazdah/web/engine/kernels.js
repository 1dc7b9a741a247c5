// Calls the kernels of a module that scripts/engine compiled, and gives them records and arrays to work in.

import { range } from "./lists.js";
import { fetched } from "./refusing.js";

/**
 * @typedef {{size: number, fields: Record<string, (string | number)[]>}} Layout
 * @typedef {{address: number, shape: number[], itemSize: number, items: any}} KernelArray
 */

/** @type {Record<string, any>} By NumPy's codes. */
const TYPES = {
  "?": Uint8Array,
  i1: Int8Array,
  u1: Uint8Array,
  i2: Int16Array,
  u2: Uint16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  u8: BigUint64Array,
  f4: Float32Array,
  f8: Float64Array,
};
const PAGE = 2 ** 16;
// The module's own constants lie at the bottom, and its stack grows down towards them.
const STACK_TOP = 32 * PAGE;
const CACHE_LINE = 64;

/** On `performance.now()`. */
let [deadline, askedAt] = [Infinity, 0];

/** Whether a search may take one more step as long as its last. */
function hasTime() {
  const [before, now] = [askedAt, (askedAt = performance.now())];
  return now + (now - before) < deadline;
}

/** @template T @param {number} milliseconds @param {() => T} work */
export function within(milliseconds, work) {
  deadline = (askedAt = performance.now()) + milliseconds;
  try {
    return work();
  } finally {
    deadline = Infinity;
  }
}

/** @template {string} Name @template {string} Kind */
export class Kernels {
  /** @type {Record<Name, (...given: any[]) => number>} Once loaded. A yes is 1. */
  run = /** @type {any} */ ({});
  #memory;
  #top = STACK_TOP;
  #signatures;
  #layouts;
  /** @type {Record<string, new (address: number) => KernelRecord>} */
  #classes = {};

  /**
   * @param {Record<Name, (string | null)[]>} signatures @param {Record<Kind, Layout>} layouts
   * @param {number} megabytes The memory never grows, which would void every view of it.
   */
  constructor(signatures, layouts, megabytes) {
    this.#signatures = signatures;
    this.#layouts = /** @type {Record<string, Layout>} */ (layouts);
    this.#memory = new WebAssembly.Memory({ initial: 16 * megabytes });
    for (const kind in layouts) this.#classes[kind] = this.#classOf(layouts[kind]);
  }

  /** @param {URL} address */
  async load(address) {
    const [result, bytes] = [this.#reserve(CACHE_LINE), new Uint8Array(this.#memory.buffer)];
    const env = {
      __linear_memory: this.#memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP),
      exp: Math.exp,
      log: Math.log,
      has_time: (/** @type {number} */ answer) => void (bytes[answer] = Number(hasTime())),
    };
    // Not by streaming, which needs a header that some file servers lack.
    const { instance } = await WebAssembly.instantiate(await (await fetched(address)).arrayBuffer(), { env });
    for (const name in this.#signatures) {
      const [returned, ...passed] = this.#signatures[name];
      const kernel = /** @type {Function} */ (instance.exports[name]);
      const answer = returned ? this.#view(returned, result, 1) : [0];
      this.run[name] = (...given) => {
        // Numba passes the places for the result and for an error first.
        if (kernel(result, result + 32, ...passed.flatMap((kind, place) => words(kind, given[place]))) > 0)
          throw new Error(`the kernel ${name} failed`);
        return Number(answer[0]);
      };
    }
  }

  /** Frees all that `work` reserves. @template T @param {() => T} work */
  scratch(work) {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }

  /** Of zeros, or a copy. @param {Kind} kind @param {KernelRecord} [original] @returns {KernelRecord} */
  record(kind, original) {
    const record = new this.#classes[kind](this.#reserve(this.#layouts[kind].size));
    if (original) record.bytes.set(original.bytes);
    return record;
  }

  /**
   * Of zeros.
   * @param {string} type A NumPy code, or a kind of record. @param {...number} shape @returns {KernelArray}
   */
  array(type, ...shape) {
    const itemSize = TYPES[type]?.BYTES_PER_ELEMENT ?? this.#layouts[type].size;
    const length = shape.reduce((product, size) => product * size);
    const address = this.#reserve(itemSize * length);
    return { address, shape, itemSize, items: this.#view(type, address, length) };
  }

  /** @param {string} type @param {(number | bigint)[]} numbers @param {...number} shape */
  arrayOf(type, numbers, ...shape) {
    const array = this.array(type, ...(shape.length ? shape : [numbers.length]));
    array.items.set(type === "i8" ? numbers.map(BigInt) : numbers);
    return array;
  }

  /** @param {number} size */
  #reserve(size) {
    const address = this.#top;
    new Uint8Array(this.#memory.buffer, address, size).fill(0);
    this.#top += Math.ceil(size / CACHE_LINE) * CACHE_LINE;
    return address;
  }

  /** @param {string} type @param {number} address @param {number} length */
  #view(type, address, length) {
    if (type in TYPES) return new TYPES[type](this.#memory.buffer, address, length);
    return range(length).map((place) => new this.#classes[type](address + place * this.#layouts[type].size));
  }

  /** @param {Layout} layout */
  #classOf({ size, fields }) {
    class Fields {
      /** @param {number} address */
      constructor(address) {
        this.address = address;
      }
    }
    const view = this.#view.bind(this);
    for (const [name, field] of Object.entries({ ...fields, bytes: [0, "u1", size] })) {
      const [offset, type, length] = /** @type {[number, string, number?]} */ (field);
      const isWide = type === "i8" || type === "u8";
      Object.defineProperty(Fields.prototype, name, {
        get() {
          const items = view(type, this.address + offset, length ?? 1);
          return length ? items : items[0];
        },
        set(value) {
          const numbers = length ? value : [value];
          view(type, this.address + offset, length ?? 1).set(isWide ? numbers.map(BigInt) : numbers);
        },
      });
    }
    return Fields;
  }
}

/** An argument as Numba passes it. @param {string | null} kind @param {any} value @returns {(number | bigint)[]} */
function words(kind, value) {
  if (kind === "record") return [value.address];
  if (kind === "int64") return [BigInt(value)];
  if (kind === "tuple") return value.map(BigInt);
  if (kind !== "array") return [Number(value)];
  const { address, shape, itemSize } = /** @type {KernelArray} */ (value);
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((stride, size) => stride * size, itemSize));
  const length = (shape[0] * strides[0]) / itemSize;
  // It has no owner to count references for.
  return [0, 0, BigInt(length), BigInt(itemSize), address, ...[...shape, ...strides].map(BigInt)];
}
