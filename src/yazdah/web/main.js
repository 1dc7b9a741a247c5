import { loadCatalogue } from "./core/catalogue.js";
import { prepare, redraw, startNavigation } from "./core/navigation.js";
import { catchUp, storeForOffline } from "./core/offline.js";
import { ensurePlayer, refreshPlayer } from "./core/player.js";
import { release } from "./core/release.js";
import { applySettings, changeSettings, settings } from "./core/settings.js";
import { language, useLanguage } from "./core/text.js";

/** `?lang=` counts as a choice and is remembered. Without any choice a server has followed the browser. */
function chosenLanguage() {
  const address = new URL(location.href);
  const asked = address.searchParams.get("lang");
  if (asked && Object.hasOwn(release.languages, asked)) {
    changeSettings({ language: asked });
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  const wishes = [settings.language, ...(release.server ? [] : navigator.languages)].map((wish) => wish.split("-")[0]);
  return wishes.find((wish) => Object.hasOwn(release.languages, wish)) ?? language();
}

/** Who is here is learnt behind the first screen, and a name typed on any screen is the player's. */
async function followPlayer() {
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "name" && target.value.trim()) ensurePlayer();
  });
  const { name } = settings;
  await refreshPlayer();
  if (settings.name !== name) redraw();
}

export async function start() {
  applySettings();
  prepare();
  await Promise.all([useLanguage(chosenLanguage()), loadCatalogue(redraw)]);
  startNavigation();
  followPlayer();
  const keepUp = () => [catchUp(), storeForOffline(() => dispatchEvent(new Event("readiness")))];
  addEventListener("online", keepUp);
  keepUp();
}
