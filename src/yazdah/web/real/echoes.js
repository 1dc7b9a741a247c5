// The second half of a double tap must not land on what the first brought up.

/** More than a pressed button gives, in pixels. */
const SHIFT = 8;

/**
 * Quick taps on neighbouring keys also count as double, so only those are dropped that follow a change under
 * the finger: the control has moved or gone, or the function that this returns was called.
 * @param {HTMLElement} root @param {AbortSignal} closed
 */
export function dropEchoes(root, closed) {
  /** @type {Element | null} */
  let lastTapped = null;
  let lastTop = 0;
  let turned = false;
  const top = () => lastTapped?.getBoundingClientRect().top ?? 0;

  /** @param {MouseEvent} event */
  function guard(event) {
    if (event.detail > 1 && (turned || Math.abs(top() - lastTop) > SHIFT)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      turned = false;
      lastTapped = /** @type {Element} */ (event.target).closest("button, a");
      lastTop = top();
    }
  }

  root.addEventListener("click", guard, { capture: true, signal: closed });
  return () => void (turned = true);
}
