// The recovery code, which brings a player back on any device.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { inTurn, keepPlayer, player, readPlayer } from "../core/player.js";
import { load, save } from "../core/storage.js";
import { digits, t } from "../core/text.js";
import { button, copyable } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { listedMatches } from "./matches.js";

async function showNewCode() {
  const { recovery } = await inTurn(() => request("/me/recovery", { body: {} }));
  const me = player();
  keepPlayer(me && { ...me, has_recovery: true });
  redraw();
  // Dashes, unlike spaces, keep the groups in order when the code is pasted among right-to-left text.
  const code = recovery.replaceAll(" ", "-").replace(/\d/g, (digit) => digits(Number(digit)));
  openDialog("me.code", () => [
    h("div.recovery-code", {}, copyable(t("me.code.copy"), code)),
    h("p", {}, t("me.code.keep")),
    h("p.hint", {}, t("me.code.secret")),
  ]);
}

export async function openRecoveryCode() {
  // Another device may have made a code since the last reading.
  await inTurn(readPlayer);
  if (!player()?.has_recovery) return showNewCode();
  openDialog("me.code", () => [
    h("p", {}, t("me.code.replaces")),
    button(t("me.code.replace"), showNewCode, { class: "primary" }),
  ]);
}

/** Nothing until the player has finished a match, and nothing once they have a code or have declined one. */
export function recoveryOffer() {
  const me = player();
  if (!me || me.has_recovery || load("declined_code", "") === me.player) return null;
  if (!listedMatches().some(({ status, ahead }) => status === "finished" && !ahead)) return null;
  const decline = () => [save("declined_code", me.player), redraw()];
  return h(
    "div.recovery-offer",
    {},
    h("p", {}, t("me.offer")),
    button(t("me.code.get"), openRecoveryCode, { icon: "shield" }),
    button(t("me.offer.decline"), decline, { class: "quiet" }),
  );
}
