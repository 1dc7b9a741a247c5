import { link } from "../core/navigation.js";

/** People keep these links, so a key's meaning never changes. @param {string} game @param {PuzzleWish} [wish] */
export function puzzleLink(game, wish = {}) {
  const given = Object.entries(wish).filter(([, value]) => value);
  return link("puzzle", game, String(new URLSearchParams(given)));
}
