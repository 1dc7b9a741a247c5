// Reasons in the wire's form. The page words each from its code, so none needs a text.

/** @param {string} code @param {Reason["values"]} [values] @returns {Reason} */
export const reason = (code, values = {}) => ({ code, text: "", values, notes: [], lines: [] });

/** @param {Reason} first @param {...Reason} more @returns {Reason} */
export const withNotes = (first, ...more) => ({
  ...first,
  notes: [...(first.notes ?? []), ...more.map(({ code, text, values }) => ({ code, text, values }))],
});

/** A half goes up, so that a sentence agrees with the figure beside it. @param {number} chance */
export const percentOf = (chance) => Math.floor(100 * chance + 0.5 + 1e-9);

/** @param {string} move @param {MoveValue[]} values */
export const valueOf = (move, values) => /** @type {MoveValue} */ (values.find((value) => value.move === move));
