// A real match as a record: see docs/record.md.

import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { recordText as written } from "../core/record.js";
import { namesOf } from "./sides.js";

const DOWNLOAD_MS = 60_000;

/** A starting score becomes a first round of points. @param {RealMatch} match @param {WrittenRound[]} rounds */
export function recordText(match, rounds) {
  const { game, rules, options, leader, start, date } = match;
  const played = rounds.map((round, index) => (index ? round : { ...round, leader: round.leader ?? leader }));
  const all = [...(start.some(Boolean) ? [{ points: start }] : []), ...played];
  return written({ game, rules, players: namesOf(match) }, date, options, gameInfo(game)?.presets[rules], all);
}

/** Hands the record to the browser as a file, with no server. @param {RealMatch} match @param {WrittenRound[]} rounds */
export function saveRecord(match, rounds) {
  const href = URL.createObjectURL(new Blob([recordText(match, rounds)], { type: "application/toml" }));
  h("a", { href, download: `${match.game}-${match.date}-${match.id.slice(0, 4)}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
