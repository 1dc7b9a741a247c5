import { seatName } from "../board/names.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { announce, notify } from "../core/notices.js";
import { hasText, t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

const BUBBLE_MS = 3500;

/** @param {Table} table @param {Child} [more] */
export function openReactions(table, more) {
  const known = catalogue.reactions.filter((reaction) => hasText(`reaction.${reaction}`));
  openDialog("table.react", (close) => [
    h(
      "div.pairs",
      {},
      known.map((reaction) => button(t(`reaction.${reaction}`), () => [table.react(reaction), close()])),
    ),
    more,
  ]);
}

/** @param {State} state @param {number} seat @param {string} reaction */
export function showReaction(state, seat, reaction) {
  if (!hasText(`reaction.${reaction}`)) return;
  const words = t(`reaction.${reaction}`);
  const said = `${seatName(state, seat)}: ${words}`;
  const box = document.querySelector(`.board:not([inert]) [data-seat="${seat}"]`)?.getBoundingClientRect();
  if (!box) return notify(said);
  announce(said);
  const vars = { x: `${box.x + box.width / 2}px`, y: `${box.bottom}px` };
  const bubble = document.body.appendChild(h("p.bubble", { "aria-hidden": true, vars }, words));
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}
