// The player's own page: name, matches, progress, devices and data.

import { request } from "../core/api.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { link, setAddress } from "../core/navigation.js";
import { notify } from "../core/notices.js";
import { ensurePlayer, inTurn, player, sendName } from "../core/player.js";
import { release } from "../core/release.js";
import { settings } from "../core/settings.js";
import { rulesName } from "../core/setups.js";
import { locale, t } from "../core/text.js";
import { qrCode } from "../match/invite.js";
import { awaited, matchRow, refreshMatches } from "../match/list.js";
import { askToDelete, askToSignOut, deviceName } from "../me/leaving.js";
import { listedMatches } from "../me/matches.js";
import { openSwitch } from "../me/moving.js";
import { openRecoveryCode, recoveryOffer } from "../me/recovery.js";
import { progressPanels } from "../progress/panels.js";
import { ratingsPanel } from "../ratings/panel.js";
import { keptList } from "../real/list.js";
import { barNotice } from "../ui/barred.js";
import { button, copyable, form, nameField } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { drawPlace, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @import { ListedMatch } from "../me/matches.js" */

/** @param {number} time */
const day = (time) => new Intl.DateTimeFormat(locale(), { dateStyle: "medium" }).format(time);

async function rename() {
  await ensurePlayer();
  // That was silent; this is for the reason, if the name did not arrive.
  await inTurn(() => sendName(settings.name.trim()));
  notify(t("me.renamed"));
}

async function openDeviceLink() {
  const made = await request("/me/link", { body: {} });
  openDialog("me.link", () => [
    h("p", {}, t("me.link.how")),
    h("div.invitation", {}, qrCode(made.qr), h("div.stack", {}, copyable(t("invite.copy"), made.url))),
    h("p.hint", {}, t("me.link.secret")),
  ]);
}

/** @param {ListedMatch} match */
function pastRow(match) {
  const { rules, options, at } = match;
  const game = gameInfo(match.game);
  const details = [game && rules && options && rulesName(game, { rules, options }), at && day(at)];
  return matchRow(match, h("span.played.hint", {}, details.filter(Boolean).join(t("common.comma"))));
}

/** @type {OpenScreen} */
export default function meScreen(root, { closed }) {
  /** What has been read for one player beyond their copy. @param {string} [owner] */
  const unread = (owner) => ({
    owner,
    /** @type {Device[]} */
    devices: [],
    /** @type {MyTable[]} */
    older: [],
    /** @type {{current?: boolean, past?: boolean}} */
    more: {},
  });
  let read = unread();
  const progress = progressPanels(draw, closed);

  async function readDevices() {
    const asked = read;
    if (!player()) return;
    // Without a connection the rest of the page is still worth showing.
    asked.devices = (await request("/me/devices").catch(() => asked)).devices;
    draw();
  }

  /** @param {MyTable["part"]} part */
  async function readMore(part) {
    const asked = read;
    const last = [...(player()?.tables ?? []), ...asked.older].filter((mine) => mine.part === part).at(-1);
    const { tables, more } = await request(`/me/tables?part=${part}&after=${last?.table}`);
    asked.older.push(...tables);
    asked.more[part] = more;
    draw();
  }

  /** @param {MyTable["part"]} part @param {string} title @param {(match: ListedMatch) => Child} row */
  function matches(part, title, row) {
    const rows = listedMatches(read.older)
      .filter((match) => match.part === part)
      .map(row);
    const more = read.more[part] ?? player()?.[`more_${part}`];
    return (
      rows.length > 0 &&
      panel(
        title,
        part === "past" && h("p.hint", {}, t("me.reviews")),
        h("ul.matches", {}, rows),
        more && button(t("me.more"), () => readMore(part), { class: "quiet" }),
      )
    );
  }

  /** @param {Device} device */
  const deviceRow = (device) =>
    h(
      "li",
      { "data-key": device.device },
      h(
        "div.who",
        { id: `device-${device.device}` },
        h("b", {}, deviceName(device)),
        h("span.hint", {}, t(device.current ? "me.this_device" : "me.seen", { day: day(1000 * device.seen_at) })),
      ),
      button(t("me.sign_out"), () => askToSignOut(device, read.devices.length === 1, readDevices), {
        class: "quiet",
        "aria-describedby": `device-${device.device}`,
      }),
    );

  function draw() {
    if (closed.aborted) return;
    const me = player();
    if (me?.player !== read.owner) {
      read = unread(me?.player);
      readDevices();
    }
    const written = keptList("write", draw);
    nameTab(t("me.title"));
    drawPlace(
      "me",
      root,
      t("me.title"),
      release.server && !navigator.onLine && warning(t("me.offline")),
      barNotice(),
      h(
        "div.own-name.panel",
        {},
        form(rename, nameField(), h("button.button", {}, t("me.rename"))),
        !me && h("p.hint", {}, t(release.server ? "me.nobody" : "me.only_here")),
      ),
      recoveryOffer(),
      matches("current", t("matches.open"), (match) => matchRow(match, awaited(match))),
      ratingsPanel(),
      progress(),
      written.some(Boolean) && panel(t("write.kept"), written),
      release.server &&
        panel(
          t("me.elsewhere"),
          h("p.hint", {}, t(me ? "me.elsewhere.hint" : "me.elsewhere.newcomer")),
          h(
            "div.menu",
            {},
            me && button(t("me.link"), openDeviceLink, { icon: "phone" }),
            me &&
              button(t(me.has_recovery ? "me.code.new" : "me.code.first"), openRecoveryCode, {
                icon: "shield",
              }),
            button(t("me.enter"), () => openSwitch(), { icon: "person" }),
          ),
        ),
      matches("past", t("matches.past"), pastRow),
      read.devices.length > 0 && panel(t("me.devices"), h("ul.roll.devices", {}, read.devices.map(deviceRow))),
      me &&
        panel(
          t("me.data"),
          h(
            "div.menu",
            {},
            button(t("me.records"), "/api/me/records", { icon: "download", download: true }),
            button(t("me.delete"), askToDelete, { icon: "close" }),
          ),
        ),
    );
  }

  refreshMatches(draw, closed);
  for (const change of ["online", "offline"]) addEventListener(change, draw, { signal: closed });
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    setAddress(link("me"));
    openSwitch(code);
  }
  return { draw };
}
