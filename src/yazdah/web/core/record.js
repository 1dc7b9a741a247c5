// Writing a record: see docs/record.md.

/**
 * JSON's strings are TOML's, but for half a surrogate pair and the controls that it leaves bare.
 * @param {string} text
 */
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

/**
 * Of the options, only those that differ from the preset's are written.
 * @param {object} heading @param {string} date @param {Options} options @param {Options | undefined} preset @param {object[]} rounds
 */
export function recordText(heading, date, options, preset, rounds) {
  const house = Object.entries(options).filter(([name, value]) => value !== preset?.[name]);
  return [
    `${lines(Object.entries({ format: 2, ...heading }))}date = ${date}\n`,
    ...(house.length ? [`[options]\n${lines(house)}`] : []),
    ...rounds.map((round) => `[[rounds]]\n${lines(Object.entries(round))}`),
  ].join("\n");
}
