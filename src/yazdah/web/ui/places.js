// The four places of the page.

import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { t } from "../core/text.js";

/** @type {[Route, string, import("../art/icons.js").IconName][]} */
const PLACES = [
  ["home", "places.play", "play"],
  ["practise", "practice.title", "idea"],
  ["real", "real.title", "cards"],
  ["me", "me.title", "person"],
];

/** @param {Route} here */
export const places = (here) =>
  h(
    "nav.places",
    { "aria-label": t("places.title") },
    PLACES.map(([route, key, name]) =>
      h("a", { href: link(route), "aria-current": route === here ? "page" : undefined }, icon(name), t(key)),
    ),
  );
