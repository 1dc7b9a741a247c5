// A real match as a record: see docs/record.md.

import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { namesOf } from "./sides.js";

const DOWNLOAD_MS = 60_000;

/** JSON's strings are TOML's, but for half a surrogate pair and the controls that it leaves bare. @param {string} text */
const quoted = (text) =>
  JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** @param {unknown} value @returns {string} */
function written(value) {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  return typeof value === "string" ? quoted(value) : String(value);
}

/** @param {[string, unknown][]} entries */
const lines = (entries) =>
  entries.map(([key, value]) => (value === undefined ? "" : `${key} = ${written(value)}\n`)).join("");

/** A starting score becomes a first round of points. @param {RealMatch} match @param {WrittenRound[]} rounds */
export function recordText(match, rounds) {
  const { game, rules, options, leader, start, date } = match;
  const preset = gameInfo(game)?.presets[rules] ?? {};
  const house = Object.entries(options).filter(([name, value]) => value !== preset[name]);
  const played = rounds.map((round, index) => (index ? round : { ...round, leader: round.leader ?? leader }));
  return [
    `${lines(Object.entries({ format: 2, game, rules, players: namesOf(match) }))}date = ${date}\n`,
    ...(house.length ? [`[options]\n${lines(house)}`] : []),
    ...[...(start.some(Boolean) ? [{ points: start }] : []), ...played].map(
      (round) => `[[rounds]]\n${lines(Object.entries(round))}`,
    ),
  ].join("\n");
}

/** Hands the record to the browser as a file, with no server. @param {RealMatch} match @param {WrittenRound[]} rounds */
export function saveRecord(match, rounds) {
  const href = URL.createObjectURL(new Blob([recordText(match, rounds)], { type: "application/toml" }));
  h("a", { href, download: `${match.game}-${match.date}-${match.id.slice(0, 4)}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
