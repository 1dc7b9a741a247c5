// One list out of the player's tables, as last read, and what this browser has seen or alone holds.

import { gameInfo } from "../core/catalogue.js";
import { keptMatch, keptMatches } from "../core/matches.js";
import { isKeptHere } from "../core/navigation.js";
import { player } from "../core/player.js";

/** @import { Glance, KeptMatch, Standing } from "../core/matches.js" */

/**
 * @typedef {object} Listing
 * @property {string} table
 * @property {MyTable["part"]} part
 * @property {number} at When it was opened, or last visited here.
 * @property {boolean} local Only this browser holds the seat.
 * @property {boolean} ahead The match has gone further than the table has shown.
 * @typedef {Standing & Partial<Pick<State, "rules" | "options">> & {seats: Seat[]} & Listing} ListedMatch
 */

/** After this long, nobody is still waiting to see how it ended. */
const SUSPENSE_MS = 60 * 60 * 1000;

/** @param {KeptMatch} kept */
export const onlyHere = ({ table, token, adopted, offeredTo }) =>
  isKeptHere(table) || (Boolean(token) && !(adopted && offeredTo === player()?.player));

/** Against bots, never dealt or seen, in a game that this device has had to play by itself. @param {MyTable} mine */
const isOrphan = ({ table, game, status, seat, seats }) =>
  status === "waiting" &&
  seats.every(({ bot }, place) => bot || place === seat) &&
  !keptMatch(table).visited &&
  keptMatches().some((kept) => isKeptHere(kept.table) && kept.glance?.game === game);

/** @param {Glance} glance */
const hasLeft = ({ seat, seats }) => Boolean(seats[seat ?? 0].left);

/** @param {KeptMatch} kept @param {Standing} latest */
function isAhead({ glance, seen, visited = 0 }, { status }) {
  if (!glance || seen === undefined || hasLeft(glance) || Date.now() - visited > SUSPENSE_MS) return false;
  const last = glance.lastBeat ?? -Infinity;
  return status === "finished" ? glance.status !== "finished" || seen <= last : seen < last;
}

/**
 * The latest first. A match whose end has yet to be shown counts as current.
 * @param {MyTable[]} [older] Further pages of the player's tables. @returns {ListedMatch[]}
 */
export function listedMatches(older = []) {
  const me = player();
  /** @type {Map<string, Omit<ListedMatch, "ahead">>} */
  const found = new Map();
  for (const mine of [...older, ...(me?.tables ?? [])]) {
    // The server's answer came too late, and the match was played on the device instead.
    if (isOrphan(mine)) continue;
    const visited = mine.part === "current" && keptMatch(mine.table).visited;
    // A list says who sits where, which is all that a row reads of a seat.
    const seats = /** @type {Seat[]} */ (mine.seats);
    found.set(mine.table, { ...mine, seats, at: visited || 1000 * mine.opened_at, local: false });
  }
  for (const kept of keptMatches()) {
    const { table, glance, joined = "", visited = 0 } = kept;
    // The copy here opens with no connection.
    found.delete(joined);
    const local = !found.has(table) && onlyHere(kept);
    if (!glance || !(local || (me && visited > me.readAt))) continue;
    const part = glance.status === "finished" || hasLeft(glance) ? "past" : "current";
    found.set(table, { ...glance, table, part, at: visited, local });
  }
  return [...found.values()]
    .filter(({ game }) => gameInfo(game))
    .map((match) => {
      const ahead = isAhead(keptMatch(match.table), match);
      return { ...match, ahead, part: ahead && match.status === "finished" ? "current" : match.part };
    })
    .sort((a, b) => b.at - a.at);
}
