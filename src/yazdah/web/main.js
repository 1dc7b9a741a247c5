import { barred, noteBar, secretIn, sendSecret, takeSecret } from "./core/admission.js";
import { catalogue, loadCatalogue } from "./core/catalogue.js";
import { h, patch } from "./core/dom.js";
import { prepare, redraw, showOnly, startNavigation } from "./core/navigation.js";
import { catchUp, storeForOffline } from "./core/offline.js";
import { ensurePlayer, refreshPlayer } from "./core/player.js";
import { release } from "./core/release.js";
import { applySettings, changeSettings, settings } from "./core/settings.js";
import { language, t, useLanguage } from "./core/text.js";
import { closedPanel } from "./ui/barred.js";
import { heading } from "./ui/layout.js";
import { preferenceButtons } from "./ui/preferences.js";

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

/** @param {Event} event */
function hearRefusal(event) {
  const code = /** @type {CustomEvent<string>} */ (event).detail;
  if (code === "closed" || code === "blocked") noteBar(code);
  // Or it would be sent again with every match.
  if (code === "name_removed") changeSettings({ name: "" });
}

async function comeIn() {
  const [linked, isNew] = [takeSecret(), catalogue.games.length === 0];
  // Someone who has been here before has a page to see even if the server is away.
  const sent = isNew ? sendSecret() : sendSecret().catch(() => {});
  if (linked || isNew) await sent;
  await loadCatalogue(redraw).catch((error) => {
    if (barred() !== "closed") throw error;
  });
}

/** All that a closed server shows to someone who has never been in. */
function drawClosed() {
  document.title = t("app.name");
  patch(
    /** @type {HTMLElement} */ (document.getElementById("app")),
    h("header.bar.place", {}, heading(t("app.name")), preferenceButtons()),
    h("main.page.stack", {}, closedPanel()),
  );
}

export async function start() {
  applySettings();
  addEventListener("refusal", hearRefusal);
  // An address that differs only after its # loads no page.
  addEventListener("popstate", (event) => {
    if (secretIn(location.hash) === undefined) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  prepare();
  await Promise.all([useLanguage(chosenLanguage()), comeIn()]);
  if (catalogue.games.length === 0 && barred()) return showOnly(drawClosed);
  startNavigation();
  addEventListener("barred", redraw);
  followPlayer();
  const keepUp = () => [catchUp(), storeForOffline(() => dispatchEvent(new Event("readiness")))];
  addEventListener("online", () => sendSecret().then(keepUp, keepUp));
  keepUp();
}
