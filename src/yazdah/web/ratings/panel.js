// The player's ratings under "Me", and the leaderboards.

import { levelName } from "../board/names.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/navigation.js";
import { attempt } from "../core/notices.js";
import { ensurePlayer, inTurn, player, readPlayer } from "../core/player.js";
import { digits, isolated, t, textOr } from "../core/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { panel } from "../ui/layout.js";
import { reportButton } from "../ui/report.js";

/** @param {(string | false)[]} parts */
const phrase = (...parts) => parts.filter(Boolean).join(t("common.comma"));

/** @param {Rating} rating */
const poolName = ({ game, seats, sides }) =>
  phrase(textOr(`${game}.title`, game), sides < seats ? t("ratings.teams") : t("home.players", { n: seats }));

/** @param {Pick<Rating, "matches" | "provisional">} rating */
const standing = ({ matches, provisional }) =>
  phrase(t("ratings.matches", { n: matches }), provisional && t("ratings.provisional"));

/** @param {Child} name @param {number} rating @param {string} [note] */
const line = (name, rating, note) => [
  h("div.who", {}, name, note && h("span.hint", {}, note)),
  h("b.rating", {}, digits(rating)),
];

/** @param {Rating} own */
async function openLeaderboard(own) {
  const { players, bots } = await request(`/leaderboards/${own.pool}`);
  const leaders = players.map((leader, place) =>
    h(
      "li",
      { class: leader.own && "own" },
      h("span.seat-number", {}, digits(place + 1)),
      line(
        h("b", {}, h("bdi", {}, isolated(leader.name ?? "").slice(1, -1))),
        leader.rating,
        phrase(leader.own && t("name.you"), standing(leader)),
      ),
    ),
  );
  const anchors = Object.entries(bots).map(([level, rating]) => h("li", {}, line(levelName(level), rating)));
  const others = players
    .filter((leader) => !leader.own)
    .map(({ id, name }) => ({
      name: isolated(name ?? ""),
      report: () => request(`/leaderboards/${own.pool}/reports`, { body: { id } }),
    }));
  openDialog("ratings.board", () => [
    h("p", {}, h("b", {}, poolName(own))),
    leaders.length > 0 && h("ol.roll.leaders", {}, leaders),
    h("p.hint", {}, t("ratings.board.about")),
    h("ul.roll", {}, anchors.reverse()),
    reportButton(others, "quiet"),
  ]);
}

/** @param {Rating} rating */
const ratingRow = (rating) =>
  h(
    "li",
    { "data-key": rating.pool },
    line(h("b", { id: `pool-${rating.pool}` }, poolName(rating)), rating.rating, standing(rating)),
    button(t("ratings.board"), () => openLeaderboard(rating), {
      class: "quiet",
      icon: "list",
      "aria-describedby": `pool-${rating.pool}`,
    }),
  );

/** @param {{target: HTMLInputElement}} event */
function changeListing({ target }) {
  const method = target.checked ? "PUT" : "DELETE";
  return attempt(target, async () => {
    try {
      // A name that was typed and not yet saved is the one that the player expects to see.
      await ensurePlayer();
      await inTurn(() => request("/me/listing", { method }).then(readPlayer));
    } finally {
      target.checked = Boolean(player()?.listed);
      redraw();
    }
  });
}

/** It draws from the page's copy of the player, and is nothing before there is one. */
export function ratingsPanel() {
  const me = player();
  if (!me) return null;
  if (me.ratings.length === 0 && !me.listed) return panel(t("ratings.title"), h("p.hint", {}, t("ratings.none")));
  return panel(
    t("ratings.title"),
    h("ul.roll.ratings", {}, me.ratings.map(ratingRow)),
    h("p.hint", {}, t("ratings.about")),
    h(
      "label.option",
      {},
      h("span", {}, t("ratings.list_me")),
      h("input", { name: "listed", type: "checkbox", role: "switch", checked: me.listed, onchange: changeListing }),
    ),
  );
}
