import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { Outdated, release } from "../core/release.js";
import { changeSettings, CHOICES, settings } from "../core/settings.js";
import { language, t, useLanguage } from "../core/text.js";
import { button, iconButton, segments } from "./controls.js";
import { openDialog } from "./dialog.js";
import { playSound } from "./sound.js";

/** @param {string} code */
async function switchLanguage(code) {
  try {
    await useLanguage(code);
    changeSettings({ language: code });
    redraw();
  } catch (error) {
    if (!(error instanceof Outdated)) return notify(t("error.offline"));
    changeSettings({ language: code });
    location.reload();
  }
}

export function openPreferences() {
  /** @param {keyof typeof CHOICES} name */
  const field = (name) =>
    segments(
      name,
      t(`settings.${name}`),
      CHOICES[name].map((value) => [value, t(`settings.${name}.${value}`)]),
      settings[name],
      (value) => {
        changeSettings({ [name]: value });
        if (name === "sound") playSound("turn");
      },
    );
  const draw = openDialog("settings.title", () => [
    segments(
      "language",
      t("settings.language"),
      Object.entries(release.languages),
      language(),
      (code) => switchLanguage(code).then(draw),
      true,
    ),
    /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES)).map(field),
  ]);
}

/** The other languages by their own names, so that someone who cannot read this one finds theirs. */
export function preferenceButtons() {
  const others = Object.entries(release.languages).filter(([code]) => code !== language());
  return h(
    "div.tools",
    {},
    others.map(([code, name]) => button(name, () => switchLanguage(code), { lang: code, class: "quiet" })),
    iconButton("settings", t("settings.title"), openPreferences),
  );
}
