// Writes down a match with real cards, a tap for each card. Only its review needs the server.

import { request } from "../core/api.js";
import { all, h } from "../core/dom.js";
import { goWhenMade } from "../core/navigation.js";
import { announce, notify } from "../core/notices.js";
import { release } from "../core/release.js";
import { t } from "../core/text.js";
import { matchTool } from "../real/match-tool.js";
import { recordText, saveRecord } from "../real/record.js";
import { playerName, sideLabels } from "../real/sides.js";
import { bySide, headline, rulesInForce, standings } from "../real/standings.js";
import { isBlank, readMatch, tapped, undone, withNextRound } from "../real/write/notebook.js";
import { button, iconButton } from "../ui/controls.js";

/** @typedef {ReturnType<typeof readMatch>} Reading */

/** @param {WrittenMatch} match */
const namesIn = (match) => match.players.map((_, seat) => playerName(match, seat));

/** @type {OpenScreen<WritePart>} */
export default function writeScreen(root, place) {
  const { game, part } = place;
  const tool = matchTool(root, place, begin, notebook);
  const { draw } = tool;

  /** @param {WrittenMatch} match */
  const recordOf = (match) => recordText(match, readMatch(match, part).written);

  /** @param {RealMatch} match */
  function begin(match) {
    keep({ ...match, taps: [[]] });
    tool.turnPage();
  }

  /** @param {WrittenMatch} match */
  function keep(match) {
    const { round, scores, winners } = readMatch(match, part);
    tool.keep({ ...match, scores, over: winners.length > 0 });
    // The deck, a choice and the result take each other's place, and the focus must not be lost with them.
    if (document.activeElement === document.body)
      all(".write-strip + * button:not([tabindex='-1'])", root)[0]?.focus({ preventScroll: true });
    announce(round.count ? `${t("table.this_round")}: ${bySide(match, round.count.points)}` : "");
    announce(part.say(round, namesIn(match)));
  }

  /** A review of other cards is no longer this game's. @param {(match: WrittenMatch) => WrittenMatch} changed */
  function change(changed) {
    const before = tool.kept();
    if (!tool.isCurrent() || !before) return;
    const after = changed(before);
    keep(before.review && recordOf(before) !== recordOf(after) ? { ...after, review: undefined } : after);
  }

  /** @param {WrittenMatch} match @param {Reading} reading @param {boolean} primary */
  function reviewButton(match, { reviewable }, primary) {
    async function ask() {
      const record = recordOf(match);
      const { review } = await request("/reviews", { body: { record } });
      const latest = tool.kept();
      if (latest && recordOf(latest) === record) tool.keep({ ...latest, review });
      return review;
    }
    const act = () => (reviewable ? goWhenMade("review", ask()) : notify(t(`${game.name}.write.too_soon`)));
    return release.server && button(t("write.review"), act, { icon: "chart", class: primary && "primary", "data-key": "review" });
  }

  /** @param {WrittenMatch} match @param {Reading} reading */
  function result(match, reading) {
    const { round, scores, winners } = reading;
    if (!round.count) return null;
    const over = winners.length > 0;
    function onward() {
      change(withNextRound);
      tool.turnPage();
    }
    return h(
      "section.panel.stack",
      { "data-key": "result" },
      h("p.pad-sum", {}, `${t("table.this_round")}: ${bySide(match, round.count.points)}`),
      standings(match, scores, winners),
      h(`${over ? "h2" : "p"}.pad-headline`, {}, headline(match, { leader: round.count.nextLeader }, winners)),
      !over && button(t("write.next"), onward, { class: "primary", "data-key": "next" }),
      reviewButton(match, reading, over),
    );
  }

  /** @param {WrittenMatch} match @returns {Child} */
  function notebook(match) {
    const reading = readMatch(match, part);
    const { round, number, scores, written } = reading;
    const undo = () => (part.back?.() ? draw() : change(undone));
    return [
      part.draw(round, {
        names: namesIn(match),
        sides: sideLabels(match),
        tap: (...tap) => change((latest) => tapped(latest, tap)),
        draw,
        startFrom: isBlank(match) ? (start) => change((latest) => ({ ...latest, start })) : undefined,
        undo: iconButton("undo", t("pad.undo"), undo, { "aria-disabled": isBlank(match) }),
        result: result(match, reading),
      }),
      h(
        "section.panel.stack",
        { "data-key": "match" },
        h("h2", {}, t("write.round", { game: t(`${game.name}.title`), n: number })),
        !round.count && [
          scores.some(Boolean) && standings(match, scores, []),
          h("p.hint", {}, t("write.stop")),
          reviewButton(match, reading, false),
        ],
        written.length > 0 && button(t("pad.save"), () => saveRecord(match, written), { icon: "download" }),
        rulesInForce(match),
      ),
    ];
  }

  return {
    draw,
    back() {
      const hadStep = Boolean(part.back?.());
      if (hadStep) draw();
      return hadStep;
    },
    close: () => part.back?.(),
  };
}
