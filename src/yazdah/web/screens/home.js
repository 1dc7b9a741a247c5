import { fan } from "../art/cards.js";
import { levelName } from "../board/names.js";
import { catalogue, modules } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { playBots, rememberedSetup, rulesName } from "../core/setups.js";
import { t } from "../core/text.js";
import { matchList } from "../match/list.js";
import { button } from "../ui/controls.js";
import { heading, warning } from "../ui/layout.js";
import { preferenceButtons } from "../ui/preferences.js";
import { nameTab } from "../ui/tab.js";

/** @param {GameInfo} game */
function gameTile(game) {
  const { name } = game;
  const setup = rememberedSetup(game);
  return h(
    "section.game-tile",
    { "data-game": name },
    h(
      "div.carpet",
      {},
      h("div.tile-words", {}, h("h2", {}, t(`${name}.title`)), h("p", {}, t(`${name}.tagline`))),
      h("div", { "aria-hidden": true }, fan(modules[name].emblem)),
    ),
    h(
      "div.tile-actions",
      {},
      button(t("home.play", { n: setup.players - 1 }), () => attempt(() => playBots(game)), {
        class: "primary",
        icon: "play",
      }),
      button(t("home.friends"), `/#/friends/${name}`, { icon: "friends" }),
      h(
        "p.hint",
        {},
        [rulesName(game, setup), t("home.players", { n: setup.players }), levelName(setup.bot)].join(
          t("common.comma"),
        ),
      ),
      h(
        "div.tile-links",
        {},
        button(t("home.set_up"), `/#/bots/${name}`, { class: "quiet", icon: "settings" }),
        button(t("home.rules"), `/#/rules/${name}`, { class: "quiet", icon: "book" }),
        button(t("home.lesson"), `/#/lesson/${name}`, { class: "quiet", icon: "idea" }),
      ),
    ),
  );
}

/** @param {HTMLElement} root @returns {PageScreen} */
export function homeScreen(root) {
  const open = new AbortController();
  const matches = matchList(draw);
  const logo = new URL("../img/logo.svg", import.meta.url).href;

  function draw() {
    if (open.signal.aborted) return;
    nameTab("");
    patch(
      root,
      h(
        "header.masthead",
        {},
        h("img", { src: logo, alt: "" }),
        h("div.brand", {}, heading(t("app.name"))),
        preferenceButtons(),
        h("p", {}, t("app.tagline")),
      ),
      h(
        "main.home.stack",
        {},
        !navigator.onLine && warning(t("link.offline_home")),
        matches(false),
        h("div.game-tiles", {}, catalogue.games.map(gameTile)),
        matches(true),
        button(t("review.record"), "/#/review", { class: "quiet", icon: "chart" }),
        h("p.hint.footnote", {}, t("home.footnote")),
      ),
    );
  }

  for (const change of ["online", "offline"]) addEventListener(change, draw, open);
  return { draw, close: () => open.abort() };
}
