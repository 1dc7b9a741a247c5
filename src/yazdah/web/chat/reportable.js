import { seatName } from "../board/names.js";

/** The others' names at a table, and their lines from the newest. @param {Table} table @returns {Reportable[]} */
export function reportableAt({ state, chat, report }) {
  if (!state || !report) return [];
  const names = state.seats.flatMap(({ name, forgotten, unnamed }, seat) =>
    name === null || forgotten || unnamed || seat === state.seat
      ? []
      : { name: seatName(state, seat), report: () => report({ seat, name }) },
  );
  const lines = chat
    .filter(({ seat }) => seat !== state.seat)
    .map(({ number, seat, text }) => ({ name: seatName(state, seat), text, report: () => report({ line: number }) }));
  return [...names, ...lines.reverse()];
}
