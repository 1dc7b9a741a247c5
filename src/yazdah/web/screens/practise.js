// Practise: the daily deal and the puzzles of each game.

import { errorText, Refusal } from "../core/api.js";
import { catalogue, offers } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { requestAnywhere } from "../core/offline.js";
import { t } from "../core/text.js";
import { patiently, ratingText } from "../practice/frame.js";
import { puzzleLink } from "../practice/links.js";
import { button } from "../ui/controls.js";
import { drawPlace, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @param {string} name @param {string} gist @param {string} address @param {import("../art/icons.js").IconName} [icon] */
function way(name, gist, address, icon) {
  const anchor = button(name, address, { icon, "data-key": address });
  anchor.lastElementChild?.append(h("small.hint", {}, gist));
  return anchor;
}

/** @param {string} game @param {GamePractice} practice */
function gamePanel(game, { solver, themes, mistakes_due, daily }) {
  const theme = (/** @type {string} */ theme) =>
    way(t(`${game}.theme.${theme}`), t(`${game}.theme.${theme}.why`), puzzleLink(game, { theme }));
  const streak = solver.best_streak ? t("practice.streak.best", { n: solver.best_streak }) : t("practice.streak.gist");
  const solved = ratingText(solver) + t("common.comma") + t("practice.solved", { n: solver.solved });
  const mistakes = t("practice.mistakes.due", { n: mistakes_due });
  return panel(
    t(`${game}.title`),
    h(
      "div.menu.ways",
      { "data-game": game },
      way(t("puzzle.title"), solver.tried ? solved : t("practice.puzzles.gist"), puzzleLink(game), "idea"),
      offers(game, "daily") && way(t("daily.title"), t(`daily.status.${daily}`), link("daily", game), daily === "done" ? "check" : "clock"),
      way(t("practice.streak"), streak, puzzleLink(game, { mode: "streak" }), "chart"),
      mistakes_due > 0 && way(t("practice.mistakes"), mistakes, puzzleLink(game, { mode: "mistakes" }), "undo"),
      h("details", {}, h("summary", {}, t("practice.themes")), h("div.menu", {}, Object.keys(themes).map(theme))),
    ),
  );
}

/** @type {OpenScreen} */
export default function practiseScreen(root, { closed }) {
  /** @type {PracticeSummary | undefined} */
  let summary;
  let trouble = "";

  async function read() {
    try {
      summary = await patiently(() => requestAnywhere("/practice"), (why) => [(trouble = why), draw()], closed);
      trouble = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = errorText(error);
    }
    draw();
  }

  function draw() {
    if (closed.aborted) return;
    const practised = catalogue.games.filter(({ name }) => offers(name, "puzzle"));
    nameTab(t("practice.title"));
    drawPlace(
      "practise",
      root,
      t("practice.title"),
      trouble ? warning(trouble) : !summary && h("div.emblem.turning"),
      practised.map(({ name }) => summary?.games[name] && gamePanel(name, summary.games[name])),
    );
  }

  read();
  return { draw };
}
