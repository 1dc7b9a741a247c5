// Links to a table: for guests, for watchers, and for the player's own other device.

import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { t } from "../core/text.js";
import { button, copyable } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

const QR_MARGIN = 4;

/** @param {string} table @returns {Promise<Invite>} */
export const fetchInvite = (table) => request(`/tables/${table}/invite`);

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}Z`),
  );
  const side = rows.length + 2 * QR_MARGIN;
  return h(
    "svg.qr",
    { viewBox: `${-QR_MARGIN} ${-QR_MARGIN} ${side} ${side}`, role: "img", "aria-label": t("invite.qr") },
    h("path", { d: squares.join("") }),
  );
}

/** @param {Invite} invite */
export function invitation({ url, qr }) {
  const share = () => navigator.share({ text: t("invite.message"), url }).catch(() => {});
  return h(
    "div.invitation",
    {},
    qrCode(qr),
    h(
      "div.stack",
      {},
      "share" in navigator && button(t("invite.share"), share, { icon: "share", class: "primary" }),
      copyable(t("invite.copy"), url),
    ),
  );
}

/** @param {string} table */
export const openWatchLink = (table) =>
  attempt(async () => {
    const invite = await fetchInvite(table);
    openDialog("invite.watch", () => [h("p", {}, t("invite.watch_hint")), invitation(invite)]);
  });

/** @param {import("../tables/remote.js").Session} session */
export const openPrivateLink = ({ table, token }) =>
  attempt(async () => {
    const { url } = await fetchInvite(table);
    openDialog("invite.private", () => [
      h("p", {}, t("invite.private_hint")),
      copyable(t("invite.copy"), `${url}#token=${token}`),
    ]);
  });
