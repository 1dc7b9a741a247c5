// A table: its waiting room, then its match.

import { AnimatedBoard } from "../board/animated.js";
import { errorText } from "../core/api.js";
import { loadGame, modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { go, link } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { matchBar } from "../match/bar.js";
import { lobby } from "../match/lobby.js";
import { showReaction } from "../match/reactions.js";
import { result } from "../match/result.js";
import { showHint } from "../review/hint.js";
import { dealWarning, openTable } from "../tables/index.js";
import { button } from "../ui/controls.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {Table} table */
function warnings(table) {
  const { state, connection, hintProgress } = table;
  const doubt = state && dealWarning(state);
  const covered = state?.status === "playing" && state.seat !== null && state.seats[state.seat].covered;
  return [
    state?.warming_up && state.to_act.some((seat) => state.seats[seat].bot) && warning(t("table.warming_up")),
    hintProgress !== undefined &&
      state?.status === "playing" &&
      h("div.warning", { role: "status" }, t("table.hint_waits", { n: Math.round(100 * hintProgress) })),
    connection === "offline" && warning(t("link.offline")),
    doubt && warning(t(doubt)),
    covered &&
      warning(
        t("table.covered"),
        button(t("table.back"), () => table.comeBack()),
      ),
  ];
}

/** Why the player is needed, if they are. @param {State} state */
function callFor({ status, seat, seats, to_act }) {
  if (seat === null) return "";
  if (status !== "waiting") return to_act.includes(seat) ? t("table.your_turn") : "";
  return !seats[seat].ready && seats.every(({ name, bot }) => name !== null || bot)
    ? t("lobby.all_here")
    : "";
}

/** @type {OpenScreen} */
export default function tableScreen(root, { id, closed }) {
  /** @type {AnimatedBoard | undefined} */
  let board;
  /** @type {Promise<unknown> | undefined} */
  let loading;

  /** @type {Table} */
  const table = openTable(id, {
    changed: draw,
    refused: (error) => notify(errorText(error)),
    suggested: (move) => board?.suggested(move),
    hinted: (hint) => table.state && showHint(table.state, hint, (move) => table.play(move)),
    reacted: (seat, reaction) => table.state && showReaction(table.state, seat, reaction),
    rematched: (next) => go(link("table", next)),
  });
  const drawLobby = lobby(table, draw);
  const ticker = setInterval(() => table.state?.time_left != null && drawFrame(), 1000);

  function drawFrame() {
    const [state, beat] = [table.state, board?.playback.beat];
    if (!state || !board || !beat || table.connection === "gone") return;
    patch(
      root,
      h(
        "div.play",
        {},
        matchBar(table, state, beat, board.live),
        h("main", {}, warnings(table), board.element),
      ),
    );
  }

  /** @param {State} state */
  function drawMatch(state) {
    board ??= new AnimatedBoard(modules[state.game], {
      controls: { play: (move) => table.play(move), suggest: () => table.suggest() },
      showing: ({ beat, fresh, state: { seat } }) => {
        // A beat that has had its moment is not shown again after a refresh.
        if (seat !== null) keepMatch(id, { seen: fresh ? beat.id : beat.id + 1 });
        drawFrame();
      },
      ending: () => table.state && result(table, table.state),
    });
    const untouched = state.seat !== null && state.turn === 0;
    board.show(state, {
      resumeAt: keptMatch(id).seen ?? (untouched ? 0 : Infinity),
      sending: table.sending,
    });
  }

  function draw() {
    if (closed.aborted) return;
    const { state, connection } = table;
    const title = state ? t(`${state.game}.title`) : t("app.name");
    nameTab(state ? title : "", state ? callFor(state) : "");
    if (state) loading ??= loadGame(state.game, closed).then(draw);
    if (connection === "gone")
      drawPage(
        root,
        title,
        panel(
          t("link.gone"),
          h("p", {}, errorText("no_table")),
          button(t("common.home"), link("home"), { class: "primary" }),
        ),
      );
    else if (!state || !modules[state.game])
      drawPage(
        root,
        title,
        warnings(table),
        h("div.emblem.turning"),
        h("p.hint.footnote", {}, t("link.connecting")),
      );
    else if (state.status === "waiting") drawPage(root, title, warnings(table), drawLobby(state));
    else drawMatch(state);
  }

  return {
    draw,
    close() {
      clearInterval(ticker);
      table.close();
      board?.close();
    },
  };
}
