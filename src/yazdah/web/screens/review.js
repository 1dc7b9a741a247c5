// A review: a replay that steps both ways, with the verdict on each move.

import { plainName, seatName } from "../board/names.js";
import { errorText } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { graph } from "../review/graph.js";
import { Replay } from "../review/replay.js";
import { result, rulesUsed } from "../review/result.js";
import { retryScreen } from "../review/retry.js";
import { losses, luck, turningPoints } from "../review/summaries.js";
import { alternatives, comparison } from "../review/verdict.js";
import { gradeChip, reviewOf } from "../review/words.js";
import { button, copyable, dropdown, iconButton } from "../ui/controls.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {Replay} replay */
function progress({ summary, rounds, trouble, warmUp }) {
  if (trouble) return warning(errorText(trouble));
  if (rounds.length === summary?.round_count) return null;
  if (warmUp !== undefined)
    return h(
      "label.progress",
      {},
      t("review.warming", { n: Math.round(100 * warmUp) }),
      h("progress", { max: 1, value: warmUp }),
    );
  const [done, of] = [rounds.length, summary?.round_count];
  return h(
    "label.progress",
    {},
    of ? t("review.working", { n: done + 1, of }) : t("link.connecting"),
    h("progress", { max: of ?? 1, value: done }),
  );
}

/** @param {Replay} replay */
function stepper(replay) {
  const { at, steps } = replay;
  const mistakes = replay.mistakes.map((move) => replay.stepOf(move));
  /** @param {import("../art/icons.js").IconName} name @param {string} key @param {number | undefined} to */
  function step(name, key, to) {
    const possible = to !== undefined && to in steps;
    return iconButton(name, t(key), () => possible && replay.change({ at: to }), {
      class: "step",
      "aria-disabled": !possible,
    });
  }
  return h(
    "div.stepper",
    { dir: "ltr" },
    step("earlier", "review.previous_mistake", mistakes.filter((step) => step < at).at(-1)),
    step("left", "review.previous", at - 1),
    iconButton("list", t("table.summary"), () => document.querySelector(".summaries")?.scrollIntoView(), {
      class: "step",
    }),
    step("right", "review.next", at + 1),
    step(
      "later",
      "review.next_mistake",
      mistakes.find((step) => step > at),
    ),
  );
}

/** @param {Replay} replay @param {(move: ReviewedMove) => void} retry */
function verdict(replay, retry) {
  const { frame } = replay;
  const { state, move } = frame;
  if (!move) {
    const cutShort = t(state.winners.length > 0 ? "review.resigned" : "review.unfinished");
    return [modules[state.game].beats(state).at(-1)?.summary?.() ?? h("p", {}, cutShort), rulesUsed(state)];
  }
  const look = () => replay.change(replay.open ? { side: move.seat } : { open: true });
  return [
    h("h2.mover", {}, h("bdi", {}, plainName(state, move.seat)), gradeChip(state.game, move)),
    reviewOf(state.game).reveals(frame, move.seat)
      ? [
          comparison(state, move),
          move.mistake && button(t("review.retry"), () => retry(move), { icon: "undo" }),
          !move.covered && alternatives(state, move),
        ]
      : button(t("review.show_cards"), look, { icon: "cards" }),
  ];
}

/** @param {Replay} replay */
function viewpoint(replay) {
  const { state, side, open } = replay;
  /** @type {[string, string][]} */
  const seats = state.seats.map((_, seat) => [String(seat), seatName(state, seat)]);
  const choose = (/** @type {string} */ seat) => replay.change({ side: Number(seat) });
  const toggle = () => replay.change({ open: !replay.open });
  return h(
    "section.panel.options",
    {},
    h("label.option", {}, t("review.side"), dropdown({ name: "side" }, seats, String(side), choose)),
    h(
      "label.option",
      {},
      t("review.open"),
      h("input", { type: "checkbox", name: "open", checked: open, onchange: toggle }),
    ),
  );
}

/** @type {OpenScreen} */
export default function reviewScreen(root, { id, closed }) {
  const replay = new Replay(id, draw, closed);
  /** @type {PageScreen | undefined} */
  let retrying;

  /** Goes to the table at a mistake, or without one back to the replay. @param {ReviewedMove} [move] @returns {Promise<void>} */
  async function retry(move) {
    const next = move && (await retryScreen(root, replay, move, retry));
    if (closed.aborted) return next?.close?.();
    retrying?.close?.();
    retrying = next;
    root.replaceChildren();
    replay.change(move ? { at: replay.stepOf(move) } : {});
    root.querySelector("h1")?.focus();
  }

  function replaying() {
    const { frame } = replay;
    const round = frame.state.round?.number ?? 1;
    const where = frame.move ? t("review.where", frame.move) : t("review.round_end", { n: round });
    return h(
      "div.review",
      {},
      h(
        "div.replay",
        {},
        graph(replay, where),
        reviewOf(frame.state.game).position(frame),
        h("section.panel.stack.judged", { "aria-live": "polite" }, verdict(replay, retry)),
        stepper(replay),
      ),
      h(
        "div.summaries",
        {},
        result(frame.state),
        viewpoint(replay),
        turningPoints(replay, retry),
        losses(replay),
        luck(replay),
        panel(t("review.share"), copyable(t("invite.copy"), replay.summary?.url ?? location.href)),
      ),
    );
  }

  function draw() {
    nameTab(t("review.title"));
    if (retrying) retrying.draw();
    else drawPage(root, t("review.title"), progress(replay), replay.steps.length > 0 && replaying());
  }

  /** @param {KeyboardEvent} event */
  function stepByKey({ key, target, altKey }) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const elsewhere = target instanceof Element && target.closest("input, select, dialog");
    if (change && !altKey && !elsewhere && !retrying) replay.change({ at: replay.at + change });
  }

  addEventListener("keydown", stepByKey, { signal: closed });
  return {
    draw,
    back() {
      if (!retrying) return false;
      retry();
      return true;
    },
    close: () => retrying?.close?.(),
  };
}
