// A tool that keeps a match: the form that begins one, and then the match that the address names.

import { link, setAddress } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { t } from "../core/text.js";
import { panel, warning } from "../ui/layout.js";
import { dropEchoes } from "./echoes.js";
import { Shelf } from "./kept.js";
import { keptList } from "./list.js";
import { drawTool, startAtTop } from "./page.js";
import { matchForm } from "./setup.js";

/**
 * @template {RealMatch} M
 * @param {HTMLElement} root @param {{route: Route, game: GameInfo, rest: string, closed: AbortSignal}} place
 * @param {(match: RealMatch) => unknown} begin @param {(match: M) => Child} show
 */
export function matchTool(root, { route, game, rest, closed }, begin, show) {
  /** @type {Shelf<M>} */
  const shelf = new Shelf(route);
  const setupForm = matchForm(game, draw, begin);
  const turned = dropEchoes(root, closed);
  let id = rest;
  /** @type {M | undefined} As it was last drawn. */
  let shown;

  function kept() {
    const match = shelf.get(id);
    return match?.game === game.name ? match : undefined;
  }

  function beginning() {
    const others = keptList(route, draw, game.name);
    return [id && warning(t(`${route}.missing`)), others.some(Boolean) && panel(t(`${route}.kept`), others), setupForm()];
  }

  function draw() {
    if (closed.aborted) return;
    shown = kept();
    const content = shown ? [shelf.isUnsaved(id) && warning(t(`${route}.unsaved`)), show(shown)] : beginning();
    drawTool(root, t(`real.${route}`), content);
  }

  document.addEventListener("visibilitychange", draw, { signal: closed });
  shelf.watch(draw, closed);
  return {
    draw,
    kept,

    /** Keeps the match, and shows it. @param {M} match */
    keep(match) {
      if (match.id !== id) setAddress(link(route, game.name, (id = match.id)));
      shelf.put(match);
      draw();
    },

    /** For a new match or round. */
    turnPage() {
      turned();
      startAtTop(root);
    },

    /** A tab that slept may show an older match than is kept. A tap on that must not write over the newer. */
    isCurrent() {
      if (JSON.stringify(kept()) === JSON.stringify(shown)) return true;
      notify(t(`${route}.other_tab`));
      draw();
      return false;
    },
  };
}
