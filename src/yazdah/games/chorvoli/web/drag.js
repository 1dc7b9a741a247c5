// Dragging a card with a finger or a mouse. A press that hardly moves stays a tap.

const SLOP_PX = 10;

/** @param {PointerEvent} press @param {(under: Element) => void} dropped */
export function startDrag(press, dropped) {
  if (press.button !== 0 || !press.isPrimary) return;
  const card = /** @type {HTMLElement} */ (press.currentTarget);
  const listening = new AbortController();
  let dragging = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    dragging ||= Math.hypot(x, y) > SLOP_PX;
    if (!dragging) return;
    card.classList.add("dragged");
    card.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    listening.abort();
    if (!dragging) return;
    // A mouse sends a click after a drag, which must not count as a tap.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    const under = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((element) => !card.contains(element));
    if (under && event.type === "pointerup") dropped(under);
    card.classList.remove("dragged");
    card.style.translate = "";
  }

  // Chrome would take a quick drag for a fling, and spend the next tap on stopping it.
  card.addEventListener("touchmove", (event) => dragging && event.preventDefault(), {
    signal: listening.signal,
    passive: false,
  });
  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", release, listening);
  addEventListener("pointercancel", release, listening);
}
