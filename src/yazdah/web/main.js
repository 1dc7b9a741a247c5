import { loadCatalogue } from "./core/catalogue.js";
import { prepare, redraw, startNavigation } from "./core/navigation.js";
import { ensurePlayer, refreshPlayer } from "./core/player.js";
import { release } from "./core/release.js";
import { applySettings, changeSettings, settings } from "./core/settings.js";
import { language, useLanguage } from "./core/text.js";

/** `?lang=` counts as a choice and is remembered. Without any choice the server has followed the browser. */
function chosenLanguage() {
  const address = new URL(location.href);
  const asked = address.searchParams.get("lang");
  if (asked && Object.hasOwn(release.languages, asked)) {
    changeSettings({ language: asked });
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  return settings.language in release.languages ? settings.language : language();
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
  // Plain HTTP has no service worker, and the page needs none.
  navigator.serviceWorker?.register("/worker.js").catch(() => {});
}
