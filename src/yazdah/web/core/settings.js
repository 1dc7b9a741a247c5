import { load, save } from "./storage.js";

export const CHOICES = {
  theme: ["auto", "light", "dark"],
  deck: ["two", "four"],
  speed: ["slow", "normal", "fast", "instant"],
  sound: ["off", "on"],
};
const DEFAULTS = {
  theme: "auto",
  deck: "two",
  speed: "normal",
  sound: "off",
  language: "",
  name: "",
  sort: "rank",
};
/** @type {Record<string, number>} */
const PACE = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const settings = { ...DEFAULTS, ...load("settings", {}) };

/** What to multiply every pause by. */
export const pace = () => PACE[settings.speed] ?? 1;

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  save("settings", Object.assign(settings, changes));
  applySettings();
}

export function applySettings() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme === "auto" ? (prefersDark.matches ? "dark" : "light") : settings.theme;
  root.dataset.deck = settings.deck;
  root.style.setProperty("--pace", String(pace()));
}

prefersDark.addEventListener("change", applySettings);
// Or a tab that was left open would give the player their old name back.
addEventListener("storage", () => (settings.name = load("settings", settings).name ?? ""));
