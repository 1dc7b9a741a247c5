// Signing a device out, and deleting the player.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetPlayer, inTurn, player } from "../core/player.js";
import { t, textOr } from "../core/text.js";
import { button, complain, form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** @param {Device} device */
export const deviceName = ({ system }) => textOr(`me.system.${system}`, t("me.system.other"));

/**
 * @param {string} titleKey @param {string[]} consequences
 * @param {string | false} loss What cannot be undone. It must be agreed to, which a double tap cannot do.
 * @param {string} label @param {() => Promise<void>} work
 */
function confirm(titleKey, consequences, loss, label, work) {
  const oninvalid = (/** @type {Event} */ event) => complain(event, t("me.agree_first"));
  openDialog(titleKey, (close) =>
    form(
      () => inTurn(work).then(close),
      consequences.map((text) => h("p", {}, text)),
      loss &&
        h("label.option", {}, h("b", {}, loss), h("input", { type: "checkbox", required: true, oninvalid })),
      h("button.button.primary", {}, label),
      button(t("me.cancel"), close),
    ),
  );
}

/** @param {Device} device @param {boolean} last No other device is signed in. @param {() => void} done */
export function askToSignOut(device, last, done) {
  const consequence = t(device.current ? "me.sign_out.this" : "me.sign_out.other", {
    device: deviceName(device),
  });
  const loss = last && !player()?.has_recovery && t("me.sign_out.no_way_back");
  confirm("me.sign_out", [consequence], loss, t("me.sign_out"), async () => {
    await request(`/me/devices/${device.device}`, { method: "DELETE" });
    if (device.current) forgetPlayer("me.signed_out");
    done();
  });
}

export function askToDelete() {
  const consequences = [t("me.delete.yours"), t("me.delete.others"), t("me.delete.records")];
  confirm("me.delete", consequences, t("me.delete.final"), t("me.delete.confirm"), async () => {
    await request("/me", { method: "DELETE" });
    forgetPlayer("me.deleted");
  });
}
