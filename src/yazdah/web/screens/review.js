// A review: a replay that steps both ways, with the verdict on each move.

import { seatName } from "../board/names.js";
import { errorText } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { graph } from "../review/graph.js";
import { showReplay } from "../review/moments.js";
import { opening, readerChoice } from "../review/opening.js";
import { onlyPoints, Replay } from "../review/replay.js";
import { retryScreen } from "../review/retry.js";
import { stepPanel } from "../review/step.js";
import { losses, luck, turningPoints } from "../review/summaries.js";
import { reviewOf } from "../review/words.js";
import { copyable, dropdown, iconButton } from "../ui/controls.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {Replay} replay */
function progress({ summary, rounds, complete, trouble, warmUp }) {
  if (trouble) return warning(errorText(trouble));
  if (complete) return null;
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

/** The buttons come into sight before the cards do. @param {Replay} replay @param {number} at */
function stepTo(replay, at) {
  replay.change({ at });
  const box = document.querySelector(".replay")?.getBoundingClientRect();
  if (box && box.top > 0 && box.bottom > innerHeight) showReplay();
}

/** @param {Replay} replay */
function stepper(replay) {
  const { at, steps } = replay;
  const mistakes = replay.mistakes.map((move) => replay.stepOf(move));
  /** @param {import("../art/icons.js").IconName} name @param {string} key @param {number | undefined} to */
  function step(name, key, to) {
    const possible = to !== undefined && to in steps;
    return iconButton(name, t(key), () => possible && stepTo(replay, to), {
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
    !replay.asksReader && readerChoice(replay),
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
    if (!move) showReplay();
  }

  function replaying() {
    const { frame } = replay;
    const { round } = replay.steps[replay.at].reviewed;
    const where = frame.move ? t("review.where", frame.move) : t("review.round_end", { n: round.number });
    return [
      h(
        "div.replay",
        {},
        graph(replay, where),
        !onlyPoints(round) && reviewOf(frame.state.game).position(frame),
        stepPanel(replay, retry),
        stepper(replay),
      ),
      h(
        "div.summaries",
        {},
        turningPoints(replay, retry),
        viewpoint(replay),
        losses(replay),
        luck(replay),
        replay.summary?.url !== "" && panel(t("review.share"), copyable(t("invite.copy"), replay.summary?.url ?? location.href)),
      ),
    ];
  }

  function draw() {
    nameTab(t("review.title"));
    if (retrying) return retrying.draw();
    const whole = replay.summary && h("div.review", {}, opening(replay, retry), replay.steps.length > 0 && replaying());
    drawPage(root, t("review.title"), progress(replay), whole);
    if (replay.linked && replay.complete) {
      replay.linked = false;
      showReplay();
    }
  }

  /** @param {KeyboardEvent} event */
  function stepByKey({ key, target, altKey }) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const elsewhere = target instanceof Element && target.closest("input, select, dialog");
    if (change && !altKey && !elsewhere && !retrying) stepTo(replay, replay.at + change);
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
