// The part of the table where a player lays out their groups.

import { card, cardName, cardNames } from "../../../web/art/cards.js";
import { icon } from "../../../web/art/icons.js";
import { carpet, prompt, rowLengths } from "../../../web/board/carpet.js";
import { all, h, range } from "../../../web/core/dom.js";
import { announce, notify } from "../../../web/core/notices.js";
import { changeSettings, settings } from "../../../web/core/settings.js";
import { t } from "../../../web/core/text.js";
import { button } from "../../../web/ui/controls.js";
import { Draft } from "./draft.js";
import { startDrag } from "./drag.js";
import { GROUP_SIZE, isGroup, judge, parseMove, printMove, sorted } from "./groups.js";
import { dealtAt, keepDraft, keptDraft, tidyDrafts } from "./storage.js";

/** @typedef {BoardView<ChorVoliState, ChorVoliBeat>} View */

/** @param {string[]} cards @param {number} index */
function groupLabel(cards, index) {
  if (cards.length < GROUP_SIZE) return t("chorvoli.group", { n: index + 1 });
  return isGroup(cards) ? t(`chorvoli.kind.${judge(cards)}`) : t("chorvoli.no_group");
}

/** Why these groups cannot be laid yet, if they cannot. @param {string[][]} groups @param {ChorVoliState} state */
function obstacle(groups, state) {
  const faulty = groups.find((group) => group.length === GROUP_SIZE && !isGroup(group));
  if (faulty) return t(`chorvoli.fault.${judge(faulty)}`);
  if (groups.every((group) => group.length === 0)) return t("chorvoli.begin");
  const missing = state.min_groups - groups.filter(isGroup).length;
  if (missing > 0) return t("chorvoli.more_groups", { n: missing });
  return groups.some((group) => group.length % GROUP_SIZE) ? t("chorvoli.unfinished") : null;
}

/** @param {HTMLElement} container @param {BoardControls} controls @param {() => void} redraw */
export function createArranger(container, controls, redraw) {
  let draft = new Draft();
  /** @type {ChorVoliState | undefined} The state that the draft's hand came in. */
  let adopted;
  tidyDrafts();

  /** Starts afresh for a new hand, or from the groups that a refresh interrupted. @param {ChorVoliState} state */
  function adopt(state) {
    if (adopted && dealtAt(adopted) === dealtAt(state)) return;
    [adopted, draft] = [state, new Draft()];
    const kept = keptDraft(state);
    if (kept) draft.replace(kept);
  }

  /** @param {() => void} change */
  function edit(change) {
    const before = draft.groups;
    change();
    if (adopted) keepDraft(adopted, draft.groups);
    draft.groups.forEach((group, index) => {
      if (group.length === GROUP_SIZE && String(group) !== String(before[index])) {
        announce(
          `${cardNames(group)}: ${isGroup(group) ? groupLabel(group, index) : t(`chorvoli.fault.${judge(group)}`)}`,
        );
      }
    });
    controls.drafted?.(draft.groups);
    redraw();
  }

  /** @param {string} code @param {MouseEvent} event */
  function tap(code, event) {
    const place = all(".hand button", container).findIndex((held) => held.dataset.card === code);
    if (place >= 0 && draft.groups.every((group) => group.length === GROUP_SIZE))
      return notify(t("chorvoli.all_full"));
    announce(
      t(place < 0 ? "chorvoli.say.returned" : "chorvoli.say.placed", {
        card: cardName(code),
        n: draft.open + 1,
      }),
    );
    edit(() => draft.tap(code));
    // From the keyboard, focus stays in the hand at the place that the card left.
    const held = all(".hand button", container);
    if (event.detail === 0)
      (place < 0 ? held.find((each) => each.dataset.card === code) : (held[place] ?? held.at(-1)))?.focus();
  }

  /** @param {string} code @param {Element} under */
  function drop(code, under) {
    const target = under.closest("[data-group]")?.getAttribute("data-group");
    const onto = under.closest("[data-card]")?.getAttribute("data-card") ?? undefined;
    if (target || under.closest(".hand")) edit(() => draft.move(code, Number(target ?? -1), onto));
  }

  /** @param {View} view @param {string} code @param {boolean} inHand */
  function movable({ live, pointed }, code, inHand) {
    const handlers = {
      onclick: (/** @type {MouseEvent} */ event) => tap(code, event),
      onpointerdown: (/** @type {PointerEvent} */ event) => startDrag(event, (under) => drop(code, under)),
    };
    return card(code, {
      class: pointed?.includes(code) && "pointed",
      "data-moves": true,
      "data-first": inHand,
      ...(live && handlers),
    });
  }

  /** @param {View} view @param {string[]} cards @param {number} index */
  function group(view, cards, index) {
    const full = cards.length === GROUP_SIZE;
    const open = view.live && !full && index === draft.open;
    const choose = () => [(draft.open = index), redraw()];
    const gaps = h(
      view.live ? "button.gaps" : "span.gaps",
      view.live
        ? {
            type: "button",
            "aria-label": t("chorvoli.fill", { n: index + 1 }),
            "aria-pressed": open,
            onclick: choose,
          }
        : {},
      range(GROUP_SIZE - cards.length).map(() => h("span.gap")),
    );
    return h(
      "div.group",
      {
        class: [open && "open", full && (isGroup(cards) ? "sound" : "faulty")],
        role: "group",
        "aria-label": t("chorvoli.group", { n: index + 1 }),
        "data-group": index,
      },
      h(
        "div.group-cards",
        {},
        sorted(cards, "rank").map((code) => movable(view, code, false)),
        !full && gaps,
      ),
      h(
        "p.group-label",
        { dir: document.dir },
        full && icon(isGroup(cards) ? "check" : "warning"),
        groupLabel(cards, index),
      ),
    );
  }

  /** @param {string | null} problem */
  function tools(problem) {
    const other = settings.sort === "rank" ? "suit" : "rank";
    const lay = () => (problem ? notify(problem) : controls.play?.(printMove(draft.groups.filter(isGroup))));
    return h(
      "div.toolbar",
      { dir: document.dir },
      button(t(`chorvoli.sort.${other}`), () => [changeSettings({ sort: other }), redraw()], {
        icon: "sort",
      }),
      button(t("chorvoli.undo"), () => edit(() => draft.undo()), {
        icon: "undo",
        "aria-disabled": !draft.canUndo,
      }),
      controls.suggest && button(t("chorvoli.suggest"), () => controls.suggest?.(), { icon: "idea" }),
      button(t("chorvoli.lay"), lay, { icon: "check", class: "primary", "aria-disabled": Boolean(problem) }),
    );
  }

  return {
    /** @param {string} move */
    suggested: (move) => edit(() => draft.replace(parseMove(move))),

    /** @param {View} view @param {string} waiting What to say when the viewer has nothing to do. */
    parts(view, waiting) {
      const { state, live } = view;
      adopt(state);
      const groups = state.laid ? parseMove(state.laid) : draft.groups;
      const problem = obstacle(groups, state);
      const ready =
        groups.filter(isGroup).length < state.max_groups ? "chorvoli.ready_fewer" : "chorvoli.ready";
      // A card leaves its place empty, so that the others stay under the player's fingers.
      const places = sorted(state.hand, settings.sort).map((code) =>
        groups.flat().includes(code) ? h("span.gap", { "data-key": code }) : movable(view, code, true),
      );
      return [
        carpet(
          view,
          h(
            "div.groups",
            { "data-arrows": true },
            groups.map((cards, index) => group(view, cards, index)),
          ),
        ),
        prompt(live ? (problem ?? t(ready)) : waiting, live && !problem),
        h(
          "div.hand",
          {},
          h(
            "div.fitted",
            { role: "group", "aria-label": t("table.hand"), "data-arrows": true, vars: rowLengths(13) },
            places,
          ),
        ),
        live && tools(problem),
      ];
    },
  };
}
