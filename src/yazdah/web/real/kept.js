// The real matches that this browser keeps. Each has a key of its own, so that two tabs cannot lose each other's.

import { gameInfo } from "../core/catalogue.js";
import { isUnsaved, keysFrom, load, save } from "../core/storage.js";

const FORMAT = 1;

/** @template {RealMatch} [M=RealMatch] */
export class Shelf {
  /** @param {string} tool The name of its route. */
  constructor(tool) {
    this.prefix = `real.${tool}.`;
  }

  /** Read it again before each change: another tab may have gone on. @param {string} id */
  get(id) {
    const match = load(this.prefix + id, /** @type {M | undefined} */ (undefined));
    return match?.format === FORMAT && gameInfo(match.game) ? match : undefined;
  }

  /** The one changed last comes first. */
  all() {
    return keysFrom(this.prefix)
      .flatMap((key) => this.get(key.slice(this.prefix.length)) ?? [])
      .sort((one, other) => (other.changed ?? 0) - (one.changed ?? 0));
  }

  /** @param {M} match */
  put(match) {
    save(this.prefix + match.id, { ...match, changed: Date.now() });
  }

  /** @param {string} id */
  remove(id) {
    save(this.prefix + id, null);
  }

  /** Whether the browser refused to keep it past this tab. @param {string} id */
  isUnsaved(id) {
    return isUnsaved(this.prefix + id);
  }

  /** @param {() => void} changed Called when another tab changes this shelf. @param {AbortSignal} closed */
  watch(changed, closed) {
    addEventListener("storage", ({ key }) => (!key || key.includes(this.prefix)) && changed(), {
      signal: closed,
    });
  }
}
