// One puzzle after another: near the player's rating, in a streak, on a theme, or from their own mistakes.

import { AnimatedBoard } from "../board/animated.js";
import { errorText, Refusal } from "../core/api.js";
import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { setAddress } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { isServerAway, requestAnywhere } from "../core/offline.js";
import { ensurePlayer } from "../core/player.js";
import { rulesName } from "../core/setups.js";
import { save } from "../core/storage.js";
import { hasText, t } from "../core/text.js";
import { answerParts } from "../practice/answer.js";
import { againstBots, drawNothing, drawPractice, patiently, ratingText } from "../practice/frame.js";
import { puzzleLink } from "../practice/links.js";
import { button, iconButton } from "../ui/controls.js";
import { closeDialogs, confirmStep, openDialog } from "../ui/dialog.js";

/** @type {OpenScreen<PuzzlePart | undefined>} */
export default function puzzleScreen(root, { game, part, rest, closed }) {
  /** @type {PuzzleWish} */
  const { id, mode, theme } = Object.fromEntries(new URLSearchParams(rest));
  const inStreak = mode === "streak";
  /** @type {{puzzle: Puzzle, board: AnimatedBoard, state: State, moves: string[], graded?: GradedPuzzle} | undefined} */
  let open;
  /** @type {string | undefined} */
  let sending;
  /** @type {Refusal | undefined} */
  let refusal;
  let waiting = "";

  /** @template {object} T @param {() => Promise<T | NotReady>} ask */
  async function asked(ask) {
    try {
      return await patiently(ask, (why) => [(waiting = why), draw()], closed);
    } finally {
      waiting = "";
    }
  }

  /** @param {string} [wanted] */
  async function load(wanted) {
    closeDialogs("puzzle.answer");
    open?.board.close();
    open = undefined;
    draw();
    const wish = new URLSearchParams({ game: game.name, ...(mode && { mode }), ...(theme && { theme }) });
    try {
      const puzzle = await asked(() => requestAnywhere(wanted ? `/puzzles/${encodeURIComponent(wanted)}` : `/puzzles?${wish}`));
      if (!puzzle) return;
      if (puzzle.state.game !== game.name) throw new Refusal("no_puzzle");
      setAddress(puzzleLink(game.name, { id: puzzle.id, mode, theme }));
      begin(puzzle);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error;
      draw();
    }
  }

  /** @param {Puzzle} puzzle @param {GradedPuzzle} [graded] */
  function begin(puzzle, graded) {
    open?.board.close();
    const state = againstBots(puzzle.state, /** @type {string} */ (game.bots.at(-1)));
    const board = new AnimatedBoard(modules[game.name], {
      controls: { play: (move) => open && answer([...open.moves, move]) },
      shows: ({ summary }) => !summary,
      showing: drawFrame,
      ending: parts,
    });
    save(`solver.${game.name}`, puzzle.solver);
    open = { puzzle: { ...puzzle, state }, board, state, moves: [], graded };
    root.replaceChildren();
    draw();
    board.element.focus({ preventScroll: true });
  }

  /** With no moves, the player gives up. @param {string[]} moves */
  async function answer(moves) {
    if (!open || sending !== undefined) return;
    const { puzzle } = open;
    sending = moves.at(-1) ?? "";
    draw();
    if (!isServerAway()) await ensurePlayer();
    const graded = await asked(() => requestAnywhere(`/puzzles/${puzzle.id}`, { body: { moves, streak: inStreak } })).catch(
      (error) => notify(errorText(error)),
    );
    sending = undefined;
    if (!graded || open?.puzzle !== puzzle) return draw();
    // For when the server is away.
    save(`solver.${game.name}`, (puzzle.solver = graded.solver ?? puzzle.solver));
    if (puzzle.exact && ["going_on", "right"].includes(graded.outcome)) {
      const state = againstBots(graded.state, /** @type {string} */ (game.bots.at(-1)));
      Object.assign(open, { moves, state }, graded.verdict && { graded });
      return draw();
    }
    // From the start again, for whoever wants another try.
    if (open.moves.length > 0) begin(puzzle, graded);
    open.graded = graded;
    draw();
    showAnswer();
  }

  const next = () => (open && sending === undefined ? load() : undefined);
  const parts = () => open?.graded && answerParts(open.puzzle, open.graded, inStreak, next);
  const showAnswer = () => void openDialog("puzzle.answer", parts);

  function task() {
    if (!open) return t("link.connecting");
    if (open.graded) return t("puzzle.task.done");
    if (open.moves.length > 0) return t("puzzle.task.go_on");
    return t(open.puzzle.own ? "puzzle.task.own" : open.puzzle.exact ? "puzzle.task.exact" : "puzzle.task");
  }

  /** @param {Puzzle} puzzle */
  function standing({ own, solver }) {
    if (inStreak) return t("puzzle.streak.now", { n: solver.streak });
    return theme && hasText(`${game.name}.theme.${theme}`) ? t(`${game.name}.theme.${theme}`) : !own && ratingText(solver);
  }

  function drawFrame() {
    if (!open) return drawPractice(root, t("puzzle.title"), [waiting || task()], null, h("div.emblem.turning"));
    const { puzzle, board, state, graded } = open;
    const where = part && board.playback.beat?.caption.at(-1);
    const facts = [rulesName(game, state), where, standing(puzzle)].filter(Boolean).join(t("common.comma"));
    const giveUp = () => confirmStep("puzzle.give_up", t("puzzle.give_up.cost"), () => answer([]));
    const tools = graded
      ? [iconButton("idea", t("puzzle.answer"), showAnswer), iconButton("play", t("puzzle.next"), next)]
      : iconButton("question", t("puzzle.give_up"), giveUp);
    const showGoneBy = () => void openDialog("puzzle.gone_by", () => part?.goneBy(state));
    const goneBy = part && button(t("puzzle.gone_by"), showGoneBy, { class: ["quiet", "gone-by"], icon: "list" });
    drawPractice(root, t("puzzle.title"), [waiting || task(), graded ? "" : facts], tools, [goneBy, board.element]);
  }

  function draw() {
    if (closed.aborted) return;
    const noneDue = refusal?.code === "no_puzzle" && mode === "mistakes";
    if (refusal) drawNothing(root, t("puzzle.title"), noneDue ? t("puzzle.none_due") : errorText(refusal));
    else if (open) open.board.show(open.state, { resumeAt: Infinity, sending });
    else drawFrame();
  }

  // The judge takes a moment to start, which passes while the player thinks.
  requestAnywhere(`/advice/${game.name}/wake`, { body: {} }).catch(() => {});
  load(id);
  return { draw, close: () => open?.board.close() };
}
