import { h } from "../core/dom.js";
import { SUITS } from "./faces.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

/** Pen strokes in a box of 24. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  bot: "M5 9h14v10H5ZM12 9V5M9 13v1M15 13v1M2 13v2M22 13v2",
  cards: "M9 4h11v15H9ZM5 7v15h11",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  check: "M5 13l5 5L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  earlier: "M12 6l-6 6 6 6M18 6v8M18 18h.1",
  flag: "M6 21V4h12l-3 4 3 4H6",
  friends: "M9 5a3 3 0 1 0 0 6a3 3 0 1 0 0-6M3 20c0-8 12-8 12 0M16 5c3 1 3 5 0 6M18 15c2 1 3 3 3 5",
  home: "M5 21V11c0-4 5-5 7-8 2 3 7 4 7 8v10h-4v-5c0-4-6-4-6 0v5Z",
  idea: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  later: "M12 6l6 6-6 6M6 6v8M6 18h.1",
  left: "M15 5l-7 7 7 7",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  menu: "M4 6h16M4 12h16M4 18h16",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M5 21c0-8 14-8 14 0",
  phone: "M7 3h10v18H7ZM11 18h2",
  play: "M8 5v14l11-7Z",
  question: `${RING}M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17h.1`,
  right: "M9 5l7 7-7 7",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  shield: "M12 3l8 3c0 8-2 12-8 15C6 18 4 14 4 6ZM9 12l2 2 4-4",
  smile: `${RING}M9 9v1M15 9v1M8 14c2 3 6 3 8 0`,
  sort: "M7 4v16M3 16l4 4 4-4M17 20V4M13 8l4-4 4 4",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  unplugged: `${RING}M6 6l12 12`,
  warning: "M12 3l10 18H2ZM12 10v5M12 18h.1",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {string} suit */
export const suitIcon = (suit) =>
  h("svg.suit-icon", { viewBox: "-52 -52 104 104", "aria-hidden": true }, h("path", { d: SUITS[suit] }));
