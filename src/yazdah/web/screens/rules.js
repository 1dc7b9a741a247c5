import { modules } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { rememberedSetup, rulesName } from "../core/setups.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { drawPage } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";
import { presetField } from "./setup.js";

/** @param {HTMLElement} root @param {GameInfo} game @returns {PageScreen} */
export function rulesScreen(root, game) {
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
      modules[game.name].rules(setup.options),
      button(t("rules.try"), `/#/lesson/${game.name}`, { class: "primary", icon: "idea" }),
    );
  }

  return { draw };
}
