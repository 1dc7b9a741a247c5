// The tools for people who play with real cards. A route with a part in `real/` is one.

import { icon } from "../art/icons.js";
import { catalogue, offers } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { release } from "../core/release.js";
import { t } from "../core/text.js";
import { Shelf } from "../real/kept.js";
import { keptList } from "../real/list.js";
import { button } from "../ui/controls.js";
import { drawPlace } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @import { IconName } from "../art/icons.js" */

const TOOLS = /** @type {Route[]} */ (Object.keys(release.routes)).filter((route) =>
  release.routes[route].part?.startsWith("real/"),
);

/** @type {OpenScreen} */
export default function realScreen(root, { closed }) {
  /** @param {Route} tool */
  function toolPanel(tool) {
    const games = catalogue.games.filter(({ name }) => offers(name, tool));
    const id = `tool-${tool}`;
    return (
      games.length > 0 &&
      h(
        "section.panel.stack.tool",
        { "data-key": tool, "aria-labelledby": id },
        h("h2", { id }, icon(/** @type {IconName} */ (release.routes[tool].icon)), t(`real.${tool}`)),
        h("p.hint", {}, t(`real.${tool}.gist`)),
        h(
          "div.tool-games",
          {},
          games.map(({ name }) => button(t(`${name}.title`), link(tool, name), { "aria-describedby": id })),
        ),
        keptList(tool, draw),
      )
    );
  }

  function draw() {
    nameTab(t("real.title"));
    drawPlace(
      "real",
      root,
      t("real.title"),
      TOOLS.map(toolPanel),
      release.server && button(t("review.record"), link("record"), { class: "quiet", icon: "chart" }),
    );
  }

  for (const tool of TOOLS) new Shelf(tool).watch(draw, closed);
  return { draw };
}
