// Waiting for a quick match. Leaving the screen ends the request, which is all that the server needs.

import { errorText, Refusal } from "../core/api.js";
import { gameInfo } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { go, link, setAddress } from "../core/navigation.js";
import { player } from "../core/player.js";
import { rememberedSetup, USUAL_BOT } from "../core/setups.js";
import { t } from "../core/text.js";
import { ratedNote } from "../ratings/stakes.js";
import { dropEchoes } from "../real/echoes.js";
import { createTable, findQuickTable } from "../tables/index.js";
import { button } from "../ui/controls.js";
import { drawPage, panel, warning } from "../ui/layout.js";
import { nameTab } from "../ui/tab.js";

/** @type {OpenScreen} */
export default function quickScreen(root, { id, closed }) {
  const game = /** @type {GameInfo} */ (gameInfo(id));
  if (!game) return { draw: () => go(leaveNoTrace()) };
  const setup = rememberedSetup(game);
  let asking = new AbortController();
  /** @type {Refusal | null} */
  let failure = null;

  /** Going back from the match must not ask for another. */
  function leaveNoTrace() {
    setAddress(link("home"));
    return link("home");
  }

  async function ask() {
    const { signal } = (asking = new AbortController());
    failure = null;
    draw();
    try {
      const table = await findQuickTable(game, setup.rules, signal);
      if (signal.aborted) return;
      leaveNoTrace();
      go(link("table", table));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) fail(error);
    }
  }

  /** @param {Refusal} error */
  function fail(error) {
    failure = error;
    draw();
  }

  async function playBotNow() {
    asking.abort();
    const [seats] = game.seats;
    const own = player()?.ratings.find((rating) => rating.game === id && rating.seats === seats);
    const level = own?.level ?? (game.bots.includes(USUAL_BOT) ? USUAL_BOT : setup.bot);
    leaveNoTrace();
    await createTable(game, { ...setup, options: game.presets[setup.rules] }, Array(seats - 1).fill(level)).catch(fail);
  }

  function draw() {
    if (closed.aborted) return;
    nameTab(t("quick.title"));
    drawPage(
      root,
      t(`${id}.title`),
      panel(
        t("quick.title"),
        failure
          ? [warning(errorText(failure)), button(t("quick.again"), ask, { class: "primary" })]
          : [h("p.waiting", { role: "status" }, t("quick.looking")), h("p", {}, t("quick.or_bot"))],
        game.rated && ratedNote({ unrated: null }),
        button(t("quick.bot_now"), playBotNow, { icon: "bot" }),
        button(t("quick.cancel"), () => go(leaveNoTrace()), { class: "quiet", icon: "close" }),
      ),
    );
  }

  // The tap that led here may have been a double one.
  dropEchoes(root, closed)();
  ask();
  return { draw, close: () => asking.abort() };
}
