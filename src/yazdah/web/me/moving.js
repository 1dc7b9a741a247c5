// Becoming, on this device, a player who began on another.

import { errorText, Refusal, request } from "../core/api.js";
import { all, h } from "../core/dom.js";
import { forgetMatches, keptMatch } from "../core/matches.js";
import { isKeptHere } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { heldSeats, inTurn, offerSeats, player, readPlayer, refreshPlayer } from "../core/player.js";
import { changeSettings } from "../core/settings.js";
import { isolated, t } from "../core/text.js";
import { form, segments } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { warning } from "../ui/layout.js";
import { listedMatches } from "./matches.js";

const CODE_DIGITS = 16;

/** A match that is kept only on this device stays here, whoever the player is. */
const playersMatches = () => listedMatches().filter(({ table }) => !isKeptHere(table) || keptMatch(table).joined);

/** Resolves to whether the browser kept the new key. @param {string} recovery @param {boolean} bringAlong */
async function switchPlayer(recovery, bringAlong) {
  const before = player();
  const signedIn = await request("/players/recover", { body: { recovery, browser: true } });
  await readPlayer();
  const me = player();
  if (me?.player !== signedIn.player) return false;
  if (me.player === before?.player) return true;
  if (bringAlong) await offerSeats(heldSeats(), true);
  else {
    forgetMatches();
    changeSettings({ name: me.name ?? "" });
  }
  await readPlayer();
  return true;
}

/**
 * What becomes of the matches that this device has. Nothing is chosen at first, so a double tap cannot choose.
 * @param {string} fate @param {(fate: string) => void} choose
 */
function fateField(fate, choose) {
  const matches = playersMatches();
  // Only a seat's token can give it to another player, and it stays on the device that took the seat.
  const movable = heldSeats((kept) => matches.some(({ table }) => table === kept.table)).length;
  /** @type {[string, string][]} */
  const fates = (movable > 0 ? ["bring", "leave"] : ["leave"]).map((each) => [each, t(`me.switch.${each}`)]);
  return [
    segments("fate", t("me.switch.has_matches"), fates, fate, choose),
    movable > 0 && movable < matches.length && h("p", {}, t("me.switch.some_stay", { n: movable })),
    h("p.hint", {}, t(player()?.has_recovery ? "me.switch.left_safe" : "me.switch.left_lost")),
  ];
}

/** @param {string} [linked] The code from another device's link. Without one, a recovery code is asked for. */
export function openSwitch(linked) {
  let [code, fate, problem, choosing] = [linked ?? "", "", "", false];

  /** @param {() => void} close */
  async function finish(close) {
    try {
      if (!(await inTurn(() => switchPlayer(code, fate === "bring")))) return show(t("me.no_cookies"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "bad_code") return show(t(linked ? "me.link.expired" : "me.enter.wrong"));
      return show(error.code === "too_fast" ? t("me.enter.too_many") : errorText(error.code));
    }
    close();
    const name = player()?.name;
    notify(name ? t("me.switch.done_as", { name: isolated(name) }) : t("me.switch.done"));
  }

  /** @param {string} text @param {boolean} [choose] */
  function show(text, choose = false) {
    [problem, choosing] = [text, choose];
    draw();
    all("dialog .dialog-body, dialog [name=code]").at(-1)?.focus();
  }

  /** @param {() => void} close */
  async function submit(close) {
    const typed = code.match(/\p{Nd}/gu)?.length ?? 0;
    if (!linked && typed !== CODE_DIGITS) return show(t("me.enter.length", { n: CODE_DIGITS, typed }));
    await refreshPlayer();
    if (fate || playersMatches().length === 0) return finish(close);
    show(choosing ? t("me.switch.choose") : "", true);
  }

  const field = () =>
    h(
      "label.field",
      {},
      h("span", {}, t("me.code")),
      h("input.code-input", {
        name: "code",
        dir: "ltr",
        inputmode: "numeric",
        autocomplete: "off",
        autofocus: true,
        value: code,
        oninput: (/** @type {{target: HTMLInputElement}} */ event) => (code = event.target.value),
      }),
    );

  const draw = openDialog(linked ? "me.link.title" : "me.enter", (close) =>
    form(
      () => submit(close),
      choosing && fateField(fate, (chosen) => (fate = chosen)),
      !choosing && (linked ? h("p", {}, t("me.link.ask")) : field()),
      problem && warning(problem),
      h("button.button.primary", {}, t("me.switch.go")),
    ),
  );
}
