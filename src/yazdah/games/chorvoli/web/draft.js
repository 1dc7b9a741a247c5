// A hand on its way into groups.

import { range } from "../../../web/core/dom.js";
import { GROUP_SIZE, GROUPS } from "./groups.js";

export class Draft {
  /** @type {string[][]} */
  groups = range(GROUPS).map(() => []);
  /** The group that a tapped card joins. */
  open = 0;
  /** @type {string[][][]} */
  #past = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  /** The group that holds a card, or -1. @param {string} card */
  groupOf(card) {
    return this.groups.findIndex((group) => group.includes(card));
  }

  /** Moves a card from the hand to the open group, or from its group to the hand. @param {string} card */
  tap(card) {
    this.move(card, this.groupOf(card) < 0 ? this.open : -1);
  }

  /**
   * @param {string} card @param {number} target A group, or -1 for the hand.
   * @param {string} [onto] The card that it was dropped on, which makes room if the group is full.
   */
  move(card, target, onto) {
    const source = this.groupOf(card);
    if (source === target) return;
    const groups = this.groups.map((group) => group.filter((other) => other !== card));
    if (groups[target]?.length === GROUP_SIZE) {
      if (!onto) return;
      groups[target] = groups[target].filter((other) => other !== onto);
      groups[source]?.push(onto);
    }
    groups[target]?.push(card);
    this.open = target < 0 ? source : target;
    this.replace(groups);
  }

  /** @param {string[][]} groups */
  replace(groups) {
    this.#past.push(this.groups);
    this.#set(groups);
  }

  undo() {
    this.open = 0;
    this.#set(this.#past.pop() ?? this.groups);
  }

  /** @param {string[][]} groups */
  #set(groups) {
    this.groups = range(GROUPS).map((index) => groups[index] ?? []);
    const hasRoom = (/** @type {string[]} */ group) => group.length < GROUP_SIZE;
    if (!hasRoom(this.groups[this.open])) this.open = Math.max(0, this.groups.findIndex(hasRoom));
  }
}
