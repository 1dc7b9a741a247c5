// Links to a table: for guests, for watchers, and for the player's own other device, and for someone who lost their seat.

import { seatName } from "../board/names.js";
import { h } from "../core/dom.js";
import { link } from "../core/navigation.js";
import { t } from "../core/text.js";
import { button, copyable } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

const QR_MARGIN = 4;

/** @param {string[]} rows */
export function qrCode(rows) {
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

/** @param {Table} table */
export async function openWatchLink(table) {
  const invite = await table.invite();
  openDialog("invite.watch", () => [h("p", {}, t("invite.watch_hint")), invitation(invite)]);
}

/** @param {Table} table */
export async function openPrivateLink(table) {
  const url = await table.privateLink();
  openDialog("invite.private", () =>
    url
      ? [h("p", {}, t("invite.private_hint")), copyable(t("invite.copy"), url)]
      : [h("p", {}, t("invite.by_me")), button(t("invite.open_me"), link("me"), { icon: "person" })],
  );
}

/** @param {State} state @param {number} seat @param {string} url */
export function openFreshLink(state, seat, url) {
  openDialog("relink.title", () => [
    h("p", {}, t("relink.send", { name: seatName(state, seat) })),
    copyable(t("invite.copy"), url),
  ]);
}
