// The second half of a double tap must not land on what the first brought up.

/**
 * Quick taps on neighbouring keys also count as double, so only those are dropped that follow a change under
 * the finger: the control has gone, or the function that this returns was called.
 * @param {HTMLElement} root @param {AbortSignal} closed
 */
export function dropEchoes(root, closed) {
  /** @type {Element | null} */
  let lastTapped = null;
  let turned = false;

  /** @param {MouseEvent} event */
  function guard(event) {
    if (event.detail > 1 && (turned || lastTapped?.isConnected === false)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      turned = false;
      lastTapped = /** @type {Element} */ (event.target).closest("button, a");
    }
  }

  root.addEventListener("click", guard, { capture: true, signal: closed });
  return () => void (turned = true);
}
