// Cards travel between two drawings of a table. A card takes part by having `data-moves`; it may name
// the seat that it comes from in `data-from`, and the seat that it will leave for in `data-to`.

import { all } from "../core/dom.js";
import { pace } from "../core/settings.js";

const TRAVEL_MS = 380;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} container */
const cardsIn = (container) =>
  new Map(all("[data-moves]", container).map((card) => [card.dataset.card, card]));

/** The transform that makes something at `here` appear at `there`. @param {DOMRect} here @param {DOMRect} there @param {number} scale */
function shift(here, there, scale) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** @param {HTMLElement} container @param {() => void} change */
export function withMotion(container, change) {
  if (reduced.matches || document.hidden || !pace()) return change();
  const timing = { duration: TRAVEL_MS * pace(), easing: "cubic-bezier(.3, .7, .3, 1)", id: "travel" };
  const seatBox = (/** @type {string | undefined} */ seat) =>
    container.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  const before = new Map(
    [...cardsIn(container)].map(([code, card]) => [code, { card, box: card.getBoundingClientRect() }]),
  );
  change();
  const after = cardsIn(container);

  for (const card of after.values())
    card
      .getAnimations()
      .find(({ id }) => id === timing.id)
      ?.cancel();
  for (const [code, card] of after) {
    const [box, old, source] = [
      card.getBoundingClientRect(),
      before.get(code)?.box,
      seatBox(card.dataset.from),
    ];
    /** @type {Keyframe | undefined} */
    let start;
    if (!old)
      start = source
        ? { transform: shift(box, source, 0.4) }
        : { transform: "translateY(-24px) scale(.8)", opacity: 0 };
    else if (Math.abs(old.x - box.x) + Math.abs(old.y - box.y) > 1)
      start = { transform: shift(box, old, old.width / box.width), zIndex: 3 };
    if (start) card.animate([{ ...start, offset: 0 }], timing);
  }

  for (const [code, { card, box }] of before) {
    const goal = seatBox(card.dataset.to);
    if (after.has(code) || !goal) continue;
    card.classList.add("ghost");
    card.setAttribute("aria-hidden", "true");
    Object.assign(card.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
    const flight = document.body
      .appendChild(card)
      .animate([{ transform: shift(box, goal, 0.3), opacity: 0.3 }], {
        ...timing,
        duration: 1.4 * timing.duration,
        easing: "ease-in",
      });
    flight.onfinish = () => card.remove();
  }
}
