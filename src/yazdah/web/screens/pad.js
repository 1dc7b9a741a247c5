// Keeps the score of a match with real cards. It needs no server.

import { all, h } from "../core/dom.js";
import { announce, notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { matchTool } from "../real/match-tool.js";
import { answered, blankPad, counted, rematch, standing, undone, writtenRounds } from "../real/pad/sheet.js";
import { saveRecord } from "../real/record.js";
import { sideLabels } from "../real/sides.js";
import { bySide, headline, roundsTable, rulesInForce, standings } from "../real/standings.js";
import { button } from "../ui/controls.js";
import { panel, warning } from "../ui/layout.js";

/** @type {OpenScreen<PadPart>} */
export default function padScreen(root, place) {
  const { game, part } = place;
  const tool = matchTool(root, place, (match) => turnTo(blankPad(match)), pad);
  const { isCurrent } = tool;

  /** @param {PadMatch} match */
  function keep(match) {
    const { round, winners } = standing(match, part);
    tool.keep({ ...match, scores: round.scores, over: winners.length > 0 });
  }

  /** Shows a new match or round, and says how it stands. @param {PadMatch} match */
  function turnTo(match) {
    const { round, winners } = standing(match, part);
    keep(match);
    tool.turnPage();
    announce(`${bySide(match, round.scores)}. ${headline(match, round, winners)}`);
  }

  /** @param {PadMatch} match */
  function undoButton(match) {
    const reopens = match.answers.length === 0 && match.rounds.length > 0;
    const idle = match.answers.length === 0 && !reopens;
    function undo() {
      if (idle || !isCurrent()) return;
      keep(undone(match));
      if (reopens) notify(t("pad.reopened", { n: match.rounds.length }));
      else announce(t("pad.undone"));
    }
    return button(t("pad.undo"), undo, { icon: "undo", "data-key": "undo", "aria-disabled": idle });
  }

  /** @param {PadMatch} match @param {PadRound} round */
  function counting(match, round) {
    const count = part.count(round);
    function submit() {
      if (!isCurrent()) return;
      if (count.points) return turnTo(counted(match, round, count.points));
      const [field] = all(`[name="${count.question}"]`, root);
      field.focus({ preventScroll: true });
      field.scrollIntoView({ block: "center" });
      notify(count.conflict ?? t("pad.unanswered", { question: field.closest("fieldset")?.firstChild?.textContent }));
    }
    return h(
      "section.panel.stack.pad",
      { "data-key": "counting" },
      h("h2", {}, part.caption(round)),
      part.fields(round, sideLabels(match), (...answer) => isCurrent() && keep(answered(match, answer))),
      count.points
        ? h("p.pad-sum", {}, `${t("table.this_round")}: ${bySide(match, count.points)}`)
        : count.conflict && warning(count.conflict),
      h(
        "div.pad-actions",
        {},
        undoButton(match),
        button(t("pad.count"), submit, { class: "primary", "data-key": "count" }),
      ),
    );
  }

  /** @param {PadMatch} match @returns {Child} */
  function pad(match) {
    const { round, winners } = standing(match, part);
    const over = winners.length > 0;
    const again = () => isCurrent() && turnTo(rematch(match, round));
    return [
      h(
        "section.panel.stack",
        { "data-key": "standing" },
        standings(match, round.scores, winners),
        h(`${over ? "h2" : "p"}.pad-headline`, {}, headline(match, round, winners)),
        over && h("div.pairs", {}, undoButton(match), button(t("result.rematch"), again, { class: "primary" })),
      ),
      !over && counting(match, round),
      panel(
        t(`${game.name}.title`),
        match.rounds.length > 0 && [
          roundsTable(match, round.scores),
          button(t("pad.save"), () => saveRecord(match, writtenRounds(match)), { icon: "download" }),
        ],
        rulesInForce(match),
      ),
    ];
  }

  return { draw: tool.draw };
}
