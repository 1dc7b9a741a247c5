import { modules, offers } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { rememberedSetup, rulesName } from "../core/setups.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { drawPage } from "../ui/layout.js";
import { presetField } from "../ui/options.js";
import { nameTab } from "../ui/tab.js";

/** @type {OpenScreen} */
export default function rulesScreen(root, { game }) {
  const setup = rememberedSetup(game);

  function draw() {
    const title = t("rules.title", { game: t(`${game.name}.title`) });
    nameTab(title);
    drawPage(
      root,
      title,
      h(
        "div.panel.stack",
        {},
        presetField(game, setup, (changes) => [Object.assign(setup, changes), draw()]),
        h("p.hint", {}, rulesName(game, setup)),
      ),
      modules[game.name].rules?.(setup.options),
      offers(game.name, "lesson") &&
        button(t("rules.try"), link("lesson", game.name), { class: "primary", icon: "idea" }),
    );
  }

  return { draw };
}
