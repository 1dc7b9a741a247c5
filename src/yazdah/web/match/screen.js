// A table: its waiting room, then its match.

import { AnimatedBoard } from "../board/animated.js";
import { restFocus } from "../board/keys.js";
import { levelName } from "../board/names.js";
import { Talk } from "../chat/talk.js";
import { errorText } from "../core/api.js";
import { loadGame, modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { go, link, tableRoute } from "../core/navigation.js";
import { forgetAnnounced, notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { absenceNotices } from "./absence.js";
import { matchBar } from "./bar.js";
import { openFreshLink } from "./invite.js";
import { lobby } from "./lobby.js";
import { result } from "./result.js";
import { showHint } from "../review/hint.js";
import { dealWarning } from "../tables/index.js";
import { button } from "../ui/controls.js";
import { closedPanel } from "../ui/barred.js";
import { closeDialogs } from "../ui/dialog.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {Table} table @param {() => void} changed */
function warnings(table, changed) {
  const { state, connection, hintProgress } = table;
  const doubt = state && dealWarning(state);
  return [
    state?.warming_up && state.to_act.some((seat) => state.seats[seat].bot) && warning(t("table.warming_up")),
    hintProgress !== undefined &&
      state?.status === "playing" &&
      h("div.warning", { role: "status" }, t("table.hint_waits", { n: Math.round(100 * hintProgress) })),
    connection === "offline" && warning(t("link.offline")),
    doubt && warning(t(doubt)),
    state && absenceNotices(table, state, changed),
    table.here?.warning(),
  ];
}

/** @param {Table} table */
function whyGone({ ending = "not_here" }) {
  if (ending === "closed") return closedPanel();
  return panel(
    t(ending === "damaged" || ending === "blocked" ? "link.barred" : "link.gone"),
    h("p", { role: "alert" }, errorText(ending)),
    button(t("common.home"), link("home"), { class: "primary" }),
  );
}

/** Why the player is needed, if they are. @param {Table} table @param {State} state */
function callFor({ willing }, state) {
  const { status, seat, seats, to_act } = state;
  if (seat === null) return "";
  const { covered, time_left, ready } = seats[seat];
  if (status !== "waiting")
    return to_act.includes(seat) && (!covered || time_left) ? t("table.your_turn") : "";
  return !willing && !ready && seats.every(({ bot, connected }) => bot || connected)
    ? t("lobby.all_here")
    : "";
}

/** Whoever asked for people must not take a bot for one. @param {State} state */
function pointOutBots({ table, seats }) {
  if (!keptMatch(table).quick) return;
  keepMatch(table, { quick: undefined });
  const bots = seats.flatMap(({ bot }) => bot ?? []);
  if (bots.length > 0) notify(t("quick.bots", { n: bots.length, bot: levelName(bots[0]) }));
}

/** @param {(id: string, listener: TableListener) => Table} openTable @returns {OpenScreen} */
export const tableScreen = (openTable) => (root, { id, closed }) => {
  /** @type {AnimatedBoard | undefined} */
  let board;
  /** @type {number | null} */
  let viewer = null;
  /** @type {Promise<unknown> | undefined} */
  let loading;
  // These stay in the document, so that redrawing takes no focus from the board.
  const frame = h("div.play", { "data-own": true });
  const main = h("main", { "data-own": true });

  /** @type {Table} */
  const table = openTable(id, {
    changed: draw,
    refused: (error) => notify(errorText(error)),
    suggested: (move) => board?.suggested(move),
    hinted: (hint) => table.state && showHint(table.state, hint, (move) => table.play(move)),
    reacted: (seat, reaction) => chat.showReaction(seat, reaction),
    linked: (seat, url) => table.state && openFreshLink(table.state, seat, url),
    rematched: (next) => go(link(tableRoute(next), next)),
    left: () => go(link("home")),
  });
  const chat = new Talk(table, draw, closed);
  const drawLobby = lobby(table, draw);
  const ticker = setInterval(() => table.state?.time_left != null && drawFrame(), 1000);

  function drawFrame() {
    const [state, beat] = [table.state, board?.playback.beat];
    if (!state || !board || !beat || table.connection === "gone") return;
    const { element, live, playback } = board;
    const isIdle = playback.caughtUp && !(playback.fresh && beat.summary);
    chat.keepTyping(() => {
      patch(main, warnings(table, draw), element, table.here?.handOver(state, isIdle));
      patch(frame, matchBar(table, state, beat, live, chat.button()), main, chat.dock());
      frame.classList.toggle("talking", chat.open);
      patch(root, frame);
    });
  }

  /** @param {State} state */
  function drawMatch(state) {
    if (!board) pointOutBots(state);
    // On a shared device nothing of one person's board may stay for the next.
    const changesHands = table.here && board && state.seat !== viewer;
    if (changesHands) {
      board?.close();
      board?.element.remove();
      board = undefined;
      forgetAnnounced();
    }
    viewer = state.seat;
    board ??= new AnimatedBoard(modules[state.game], {
      controls: { play: (move) => table.play(move), suggest: () => table.suggest() },
      showing: ({ beat, fresh, state: { seat } }) => {
        // A beat that has had its moment is not shown again after a refresh.
        if (seat !== null || table.here) keepMatch(table.id, { seen: fresh ? beat.id : beat.id + 1 });
        drawFrame();
      },
      ending: () => table.state && result(table, table.state),
    });
    const untouched = (state.seat !== null || table.here) && state.turn === 0;
    board.show(state, {
      resumeAt: keptMatch(table.id).seen ?? (untouched ? 0 : Infinity),
      sending: table.sending,
      attended: Boolean(table.here),
    });
    // Not on the next button, where a second Enter would show a hand or play a card.
    if (changesHands) restFocus(board.element);
  }

  function draw() {
    if (closed.aborted) return;
    const { state, connection } = table;
    const isGone = connection === "gone";
    const title = state ? t(`${state.game}.title`) : t("app.name");
    nameTab(state ? title : "", state && !isGone ? callFor(table, state) : "");
    if (isGone) board?.close();
    if (state?.status !== "waiting" || state.seat !== state.host) closeDialogs("lobby.change", "away.title");
    chat.follow();
    if (state) loading ??= loadGame(state.game, closed).then(draw);
    if (isGone) drawPage(root, title, whyGone(table));
    else if (!state || !modules[state.game])
      drawPage(
        root,
        title,
        warnings(table, draw),
        h("div.emblem.turning"),
        h("p.hint.footnote", {}, t("link.connecting")),
      );
    else if (state.status === "waiting")
      drawPage(root, title, warnings(table, draw), drawLobby(state, chat.panel()));
    else drawMatch(state);
  }

  return {
    draw,
    close() {
      clearInterval(ticker);
      table.close();
      board?.close();
      nameTab("");
    },
  };
};
