// Writes down a match with real cards, a tap for each card. Only its review needs the server.

import { request } from "../core/api.js";
import { all, h } from "../core/dom.js";
import { goWhenMade, link, setAddress } from "../core/navigation.js";
import { announce, notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { Shelf } from "../real/kept.js";
import { keptList } from "../real/list.js";
import { bySide, headline, rulesInForce, standings } from "../real/pad/view.js";
import { drawTool } from "../real/page.js";
import { recordText, saveRecord } from "../real/record.js";
import { matchForm } from "../real/setup.js";
import { playerName, sideLabels } from "../real/sides.js";
import { isBlank, readMatch, tapped, undone, withNextRound } from "../real/write/notebook.js";
import { button, iconButton } from "../ui/controls.js";
import { panel, warning } from "../ui/layout.js";

/** @typedef {ReturnType<typeof readMatch>} Reading */

/** @type {Shelf<WrittenMatch>} */
const shelf = new Shelf("write");

/** @type {OpenScreen<WritePart>} */
export default function writeScreen(root, { game, part, rest, closed }) {
  let id = rest;
  /** @type {WrittenMatch | undefined} As it was last drawn. */
  let shown;
  /** @type {EventTarget | null} */
  let lastTapped = null;
  const setupForm = matchForm(game, draw, (match) => {
    setAddress(link("write", game.name, (id = match.id)));
    keep({ ...match, taps: [[]] });
    scrollTo(0, 0);
  });

  function kept() {
    const match = shelf.get(id);
    return match?.game === game.name ? match : undefined;
  }

  /** @param {WrittenMatch} match */
  const namesIn = (match) => match.players.map((_, seat) => playerName(match, seat));

  /** @param {WrittenMatch} match */
  function keep(match) {
    const { round, scores, winners } = readMatch(match, part);
    shelf.put({ ...match, scores, over: winners.length > 0 });
    draw();
    // The deck, a choice and the result take each other's place, and the focus must not be lost with them.
    if (document.activeElement === document.body)
      all(".write-strip + * button:not([tabindex='-1'])", root)[0]?.focus({ preventScroll: true });
    announce(round.count ? `${t("table.this_round")}: ${bySide(match, round.count.points)}` : "");
    announce(part.say(round, namesIn(match)));
  }

  /** A tab that slept may show an older match than is kept. @param {(match: WrittenMatch) => WrittenMatch} changed */
  function change(changed) {
    const match = kept();
    if (match && JSON.stringify(match.taps) === JSON.stringify(shown?.taps)) return keep(changed(match));
    notify(t("write.other_tab"));
    draw();
  }

  /** @param {WrittenMatch} match @param {Reading} reading @param {boolean} primary */
  function reviewButton(match, { written, reviewable }, primary) {
    async function ask() {
      const { review } = await request("/reviews", { body: { record: recordText(match, written) } });
      const latest = kept();
      if (latest) shelf.put({ ...latest, review });
      return review;
    }
    const act = () => (reviewable ? goWhenMade("review", ask()) : notify(t(`${game.name}.write.too_soon`)));
    return button(t("write.review"), act, { icon: "chart", class: primary && "primary", "data-key": "review" });
  }

  /** @param {WrittenMatch} match @param {Reading} reading */
  function result(match, reading) {
    const { round, scores, winners } = reading;
    if (!round.count) return null;
    const over = winners.length > 0;
    function onward() {
      change(withNextRound);
      scrollTo(0, 0);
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

  /** @param {WrittenMatch} match */
  function notebook(match) {
    const reading = readMatch(match, part);
    const { round, number, scores, written } = reading;
    const undo = () => (part.back?.() ? draw() : change(undone));
    return [
      shelf.isUnsaved(id) && warning(t("write.unsaved")),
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

  function beginning() {
    const others = keptList("write", draw, game.name);
    return [
      id && warning(t("write.missing")),
      others.some(Boolean) && panel(t("write.kept"), others),
      setupForm(),
    ];
  }

  function draw() {
    shown = kept();
    drawTool(root, t("real.write"), shown ? notebook(shown) : beginning());
  }

  /** The second half of a double tap must not land on what the first brought up. @param {MouseEvent} event */
  function guard(event) {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const isEcho = event.detail > 1 && lastTapped instanceof Element && !lastTapped.isConnected;
    if (!isEcho) return void (lastTapped = control);
    event.preventDefault();
    event.stopPropagation();
  }

  root.addEventListener("click", guard, { capture: true, signal: closed });
  document.addEventListener("visibilitychange", draw, { signal: closed });
  shelf.watch(draw, closed);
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
