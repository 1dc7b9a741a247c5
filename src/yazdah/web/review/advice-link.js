// A position as an address. It all follows the #, so no server's log holds a hand.

import { gameInfo, modules, offers } from "../core/catalogue.js";
import { link } from "../core/navigation.js";

/** People keep these links, so a key's meaning never changes. @param {GameInfo} game @param {Question} question */
export function questionLink(game, { rules, options, players, given, asked }) {
  const changed = Object.entries(options).filter(([name, value]) => value !== game.presets[rules][name]);
  const pairs = [
    `rules=${rules}`,
    `players=${players}`,
    ...changed.map(([name, value]) => `o.${name}=${value}`),
    ...Object.entries(given).map(([name, items]) => `${name}=${items.join().replace(/\+/g, "_")}`),
    ...(asked ? ["ask"] : []),
  ];
  return link("advise", game.name, pairs.join("&"));
}

/** The position before a reviewed move, if the mover's hand is known. @param {Frame} frame */
export function adviceLink(frame) {
  const { state, move } = frame;
  const game = gameInfo(state.game);
  if (!game || !move || move.judged === false || !offers(game.name, "advise")) return null;
  const given = modules[game.name].knownAt?.(frame, move);
  const { rules, options, seats } = state;
  return given ? questionLink(game, { rules, options, players: seats.length, given, asked: true }) : null;
}
