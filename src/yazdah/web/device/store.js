// The matches that are kept on this device. Their cards never leave this folder but in one seat's state.

import { randomHex } from "../core/api.js";
import { gameInfo } from "../core/catalogue.js";
import { isUnsaved, load, save } from "../core/storage.js";
import { recordText } from "../core/record.js";

/**
 * With its seeds, two tabs deal the same cards and their bots make the same moves.
 * @typedef {object} MatchHere
 * @property {1} format
 * @property {string} id
 * @property {number} opened In seconds since 1970.
 * @property {PlayedMatch} match
 * @property {string} dealSeed
 * @property {string} botSeed
 * @property {boolean} [hinted] There has been a hint since the player's last move.
 * @property {string} [rematch]
 */

/** @param {string} id @returns {MatchHere | null} */
export const matchHere = (id) => load(`here.${id}`, null);

/** @param {MatchHere} kept */
export const keepHere = (kept) => save(`here.${kept.id}`, kept);

/** Whether the browser has refused to store it. @param {string} id */
export const isAtRisk = (id) => isUnsaved(`here.${id}`);

/** Its first round is dealt when it is opened. @param {Omit<PlayedMatch, "rounds">} setup */
export function newMatchHere({ game, rules, options, seats }) {
  const [id, match] = [`here-${randomHex().slice(0, 16)}`, { game, rules, options, seats, rounds: [] }];
  keepHere({
    format: 1,
    id,
    opened: Math.floor(Date.now() / 1000),
    match,
    dealSeed: randomHex(),
    botSeed: randomHex(),
  });
  return id;
}

/** @param {MatchHere} kept @param {number} rounds So many, since one in play would show the other hands. */
export function recordOf({ match, opened }, rounds) {
  const { game, rules, options, seats, resigned } = match;
  const day = new Date(1000 * opened);
  const date = [day.getFullYear(), day.getMonth() + 1, day.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
  const players = seats.map(
    ({ name, bot }, seat) => name ?? `${bot?.replace(/^./, (first) => first.toUpperCase())} bot ${seat + 1}`,
  );
  const heading = { game, rules, players, seats: seats.map(({ bot }) => bot ?? "human"), resigned };
  return recordText(heading, date, options, gameInfo(game)?.presets[rules], match.rounds.slice(0, rounds));
}
