// How much room a table has for its cards. The style sheets work out each card's size from it.

/**
 * Returns what to call after each drawing. It keeps `--carpet-across`, `--carpet-down`, `--hand-across` and
 * `--hand-down` up to date on `container`. Container units would say the same, but iOS 15 has none.
 * @param {HTMLElement} container
 */
export function roomGauge(container) {
  const resizes = new ResizeObserver(measure);
  /** @type {Record<string, Element | null>} */
  const boxes = { carpet: null, hand: null };

  function measure() {
    for (const [name, watched] of Object.entries(boxes)) {
      const box = (boxes[name] = container.querySelector(`.table > .${name}`));
      if (watched && watched !== box) resizes.unobserve(watched);
      if (!box) continue;
      if (watched !== box) resizes.observe(box);
      // Both are rounded, perhaps upwards, and a row that is a hair too long wraps.
      container.style.setProperty(`--${name}-across`, `${box.clientWidth - 1}px`);
      container.style.setProperty(`--${name}-down`, `${box.clientHeight - 1}px`);
    }
  }

  return measure;
}
