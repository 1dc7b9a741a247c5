// Signing a device out, and deleting the player.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetPlayer, inTurn, player } from "../core/player.js";
import { t, textOr } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @param {Device} device */
export const deviceName = ({ system }) => textOr(`me.system.${system}`, t("me.system.other"));

/** @param {string} titleKey @param {(string | false)[]} consequences @param {string} label @param {() => Promise<void>} work */
function confirm(titleKey, consequences, label, work) {
  openDialog(titleKey, (close) => [
    consequences.map((text) => text && h("p", {}, text)),
    button(label, () => inTurn(work).then(close), { class: "primary" }),
    button(t("me.cancel"), close),
  ]);
}

/** @param {Device} device @param {boolean} last No other device is signed in. @param {() => void} done */
export function askToSignOut(device, last, done) {
  const consequences = device.current
    ? [t("me.sign_out.this"), last && !player()?.has_recovery && t("me.sign_out.no_way_back")]
    : [t("me.sign_out.other", { device: deviceName(device) })];
  confirm("me.sign_out", consequences, t("me.sign_out"), async () => {
    await request(`/me/devices/${device.device}`, { method: "DELETE" });
    if (device.current) forgetPlayer("me.signed_out");
    done();
  });
}

export function askToDelete() {
  const consequences = [t("me.delete.yours"), t("me.delete.others"), t("me.delete.final")];
  confirm("me.delete", consequences, t("me.delete.confirm"), async () => {
    await request("/me", { method: "DELETE" });
    forgetPlayer("me.deleted");
  });
}
