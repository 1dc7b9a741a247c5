// A table at /t/TABLE: its waiting room, then its match.

import { Stage } from "../board/animated.js";
import { errorText } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { keepMatch, keptMatch } from "../core/matches.js";
import { setAddress } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { matchBar } from "../match/bar.js";
import { lobby } from "../match/lobby.js";
import { showReaction } from "../match/reactions.js";
import { result } from "../match/result.js";
import { showHint } from "../review/hint.js";
import { doubtAbout } from "../tables/fairness.js";
import { Session } from "../tables/remote.js";
import { button } from "../ui/controls.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {Session} session */
function warnings(session) {
  const { state, link } = session;
  const doubt = state && doubtAbout(state);
  const covered = state?.status === "playing" && state.seat !== null && state.seats[state.seat].covered;
  return [
    state?.warming_up && state.to_act.some((seat) => state.seats[seat].bot) && warning(t("table.warming_up")),
    link === "offline" && warning(t("link.offline")),
    doubt && warning(t(doubt)),
    covered &&
      warning(
        t("table.covered"),
        button(t("table.back"), () => session.send({ type: "back" })),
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

/** @param {HTMLElement} root @param {string} table @returns {PageScreen} */
export function matchScreen(root, table) {
  const linkToken = new URLSearchParams(location.hash.slice(1)).get("token");
  /** @type {Stage | undefined} */
  let stage;
  let open = true;

  /** @type {Session} */
  const session = new Session(table, linkToken, {
    changed: draw,
    refused: (code) => notify(errorText(code)),
    suggested: (move) => stage?.table.suggested(move),
    hinted: (hint) => session.state && showHint(session.state, hint, (move) => session.play(move)),
    reacted: (seat, reaction) => session.state && showReaction(session.state, seat, reaction),
  });
  const drawLobby = lobby(session, draw);
  const drawResult = result(session);
  const ticker = setInterval(() => session.state?.time_left != null && drawFrame(), 1000);

  function drawFrame() {
    const [state, beat] = [session.state, stage?.playback.beat];
    if (!state || !stage || !beat || session.link === "gone") return;
    patch(
      root,
      h(
        "div.play",
        {},
        matchBar(session, state, beat, stage.live),
        h("main", {}, warnings(session), stage.element),
      ),
    );
  }

  /** @param {State} state */
  function drawMatch(state) {
    stage ??= new Stage(modules[state.game], {
      controls: { play: (move) => session.play(move), suggest: () => session.suggest() },
      showing: ({ beat, fresh, state: { seat } }) => {
        // A beat that has had its moment is not shown again after a refresh.
        if (seat !== null) keepMatch(table, { seen: fresh ? beat.id : beat.id + 1 });
        drawFrame();
      },
      ending: drawResult,
    });
    const untouched = state.seat !== null && state.turn === 0;
    stage.show(state, {
      resumeAt: keptMatch(table).seen ?? (untouched ? 0 : Infinity),
      sending: session.pending?.move,
    });
  }

  function draw() {
    if (!open) return;
    const { state, link } = session;
    const title = state ? t(`${state.game}.title`) : t("app.name");
    nameTab(state ? title : "", state ? callFor(state) : "");
    // Once the token is kept it leaves the address, from where it could be shared by mistake.
    if (state && location.hash && !session.borrowed) setAddress(location.pathname);
    if (link === "gone")
      drawPage(
        root,
        title,
        panel(
          t("link.gone"),
          h("p", {}, errorText("no_table")),
          button(t("common.home"), "/", { class: "primary" }),
        ),
      );
    else if (!state)
      drawPage(
        root,
        title,
        warnings(session),
        h("div.emblem.turning"),
        h("p.hint.footnote", {}, t("link.connecting")),
      );
    else if (state.status === "waiting") drawPage(root, title, warnings(session), drawLobby(state));
    else drawMatch(state);
  }

  return {
    draw,
    close() {
      open = false;
      clearInterval(ticker);
      session.close();
      stage?.close();
    },
  };
}
