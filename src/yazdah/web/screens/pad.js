// Keeps the score of a match with real cards. It needs no server.

import { all, h } from "../core/dom.js";
import { link, setAddress } from "../core/navigation.js";
import { announce, notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { Shelf } from "../real/kept.js";
import { keptList } from "../real/list.js";
import { answered, blankPad, counted, rematch, standing, undone, writtenRounds } from "../real/pad/sheet.js";
import { bySide, headline, roundsTable, rulesInForce, standings } from "../real/pad/view.js";
import { drawTool } from "../real/page.js";
import { saveRecord } from "../real/record.js";
import { matchForm } from "../real/setup.js";
import { sideLabels } from "../real/sides.js";
import { button } from "../ui/controls.js";
import { panel, warning } from "../ui/layout.js";

/** @type {Shelf<PadMatch>} */
const shelf = new Shelf("pad");

/** @type {OpenScreen<PadPart>} */
export default function padScreen(root, { game, part, rest, closed }) {
  let id = rest;
  /** @type {PadMatch | undefined} As it was last drawn. */
  let shown;
  /** The screen has just changed under the finger. */
  let turned = false;
  const setupForm = matchForm(game, draw, (match) => turnTo(blankPad(match)));

  function kept() {
    const match = shelf.get(id);
    return match?.game === game.name ? match : undefined;
  }

  /** @param {PadMatch} match */
  function keep(match) {
    const { round, winners } = standing(match, part);
    shelf.put({ ...match, scores: round.scores, over: winners.length > 0 });
    draw();
  }

  /** Shows a new match or round from the top, and says how it stands. @param {PadMatch} match */
  function turnTo(match) {
    setAddress(link("pad", game.name, (id = match.id)));
    keep(match);
    turned = true;
    scrollTo(0, 0);
    all("h1", root)[0].focus({ preventScroll: true });
    tell(match);
  }

  /** @param {PadMatch} match */
  function tell(match) {
    const { round, winners } = standing(match, part);
    announce(`${bySide(match, round.scores)}. ${headline(match, round, winners)}`);
  }

  /** A tab that slept may show an older match than is kept. A tap on that must not write over the newer. */
  function isCurrent() {
    if (JSON.stringify(kept()) === JSON.stringify(shown)) return true;
    notify(t("pad.other_tab"));
    draw();
    return false;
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

  /** @param {PadMatch} match */
  function pad(match) {
    const { round, winners } = standing(match, part);
    const over = winners.length > 0;
    const again = () => isCurrent() && turnTo(rematch(match, round));
    return [
      shelf.isUnsaved(id) && warning(t("pad.unsaved")),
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

  function beginning() {
    const others = keptList("pad", draw, game.name);
    return [id && warning(t("pad.missing")), others.some(Boolean) && panel(t("pad.kept"), others), setupForm()];
  }

  function draw() {
    shown = kept();
    drawTool(root, t("real.pad"), shown ? pad(shown) : beginning());
  }

  /** The second half of a double tap must not land on what the first brought up. @param {MouseEvent} event */
  function guard(event) {
    turned &&= event.detail > 1;
    if (!turned) return;
    event.preventDefault();
    event.stopPropagation();
  }

  root.addEventListener("click", guard, { capture: true, signal: closed });
  document.addEventListener("visibilitychange", draw, { signal: closed });
  shelf.watch(draw, closed);
  return { draw };
}
