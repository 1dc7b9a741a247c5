import { fan } from "../art/cards.js";
import { levelName } from "../board/names.js";
import { catalogue, offers } from "../core/catalogue.js";
import { h, patch } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { canRunEngine, readiness, storeForOffline } from "../core/offline.js";
import { addressOf, release } from "../core/release.js";
import { hasUsualRules, opponentsOf, rememberedSetup, rulesName } from "../core/setups.js";
import { listOf, t } from "../core/text.js";
import { matchList } from "../match/list.js";
import { recoveryOffer } from "../me/recovery.js";
import { playBots } from "../tables/index.js";
import { barNotice } from "../ui/barred.js";
import { button } from "../ui/controls.js";
import { heading, warning } from "../ui/layout.js";
import { places } from "../ui/places.js";
import { preferenceButtons } from "../ui/preferences.js";
import { nameTab } from "../ui/tab.js";

/** @param {GameInfo} game */
function gameTile(game) {
  const { name } = game;
  const setup = rememberedSetup(game);
  const levels = listOf([...new Set(opponentsOf(setup))].map(levelName));
  const unrated = !release.server || hasUsualRules(game, setup.options) ? [] : [t("ratings.unrated")];
  /** @param {Route} route @param {string} key @param {import("../art/icons.js").IconName} icon */
  const quiet = (route, key, icon) =>
    offers(name, route) && button(t(key), link(route, name), { class: "quiet", icon });
  return h(
    "section.game-tile",
    { "data-game": name },
    h(
      "div.carpet",
      {},
      h("div.tile-words", {}, h("h2", {}, t(`${name}.title`)), h("p", {}, t(`${name}.tagline`))),
      h("div", { "aria-hidden": true }, fan(release.games[name].emblem)),
    ),
    h(
      "div.tile-actions",
      {},
      button(t("home.play", { n: setup.players - 1 }), () => playBots(game), {
        class: "primary",
        icon: "play",
      }),
      release.server
        ? offers(name, "friends") && button(t("home.friends"), link("friends", name), { icon: "friends" })
        : button(t("home.friends"), link("bots", name, "here"), { icon: "friends" }),
      h(
        "p.hint",
        {},
        [rulesName(game, setup), t("home.players", { n: setup.players }), levels, ...unrated].join(t("common.comma")),
      ),
      release.server && button(t("quick.title"), link("quick", name), { class: "quick", icon: "clock" }),
      h(
        "div.tile-links",
        {},
        quiet("bots", "home.set_up", "settings"),
        quiet("rules", "home.rules", "book"),
        quiet("lesson", "home.lesson", "idea"),
      ),
    ),
  );
}

/** @param {() => void} changed */
function offlineNote(changed) {
  const status = canRunEngine() ? readiness() : "too_old";
  const words = t(`offline.${status || "storing"}`);
  if (status === "on_request")
    return button(words, () => storeForOffline(changed, true), { class: "quiet", icon: "download" });
  return status && h("p.hint.footnote", { role: "status", "data-readiness": status }, words);
}

/** @type {OpenScreen} */
export default function homeScreen(root, { closed }) {
  const matches = matchList(draw, closed);

  function draw() {
    if (closed.aborted) return;
    nameTab("");
    patch(
      root,
      h(
        "header.masthead",
        {},
        h("img", { src: addressOf("web/img/logo.svg"), alt: "" }),
        h("div.brand", {}, heading(t("app.name"))),
        preferenceButtons(),
        h("p", {}, t("app.tagline")),
      ),
      places("home"),
      h(
        "main.home.stack",
        {},
        release.server &&
          !navigator.onLine &&
          warning(t(readiness() === "ready" ? "offline.now" : "link.offline_home")),
        barNotice(),
        matches("current"),
        h("div.game-tiles", {}, catalogue.games.map(gameTile)),
        recoveryOffer(),
        matches("past"),
        offlineNote(draw),
        h("p.hint.footnote", {}, t("home.footnote")),
      ),
    );
  }

  for (const change of ["online", "offline", "readiness"]) addEventListener(change, draw, { signal: closed });
  return { draw };
}
