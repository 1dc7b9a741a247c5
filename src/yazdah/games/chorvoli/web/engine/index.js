import { range } from "../../../../web/engine/lists.js";
import { shuffle } from "../shuffle.js";
import { advise } from "./advice.js";
import { weigh } from "./analyst.js";
import { choose } from "./bots.js";
import { judging, presets } from "./manifest.js";
import { PLAYERS, prepare } from "./module.js";
import { inFavour, whyWorse } from "./reasons.js";
import { round, viewOf } from "./round.js";
import { winChances } from "./stakes.js";

/** @type {GameEngine<ChorVoliSeen>} */
export default {
  ...{ judging, presets, fewestPlayers: PLAYERS, prepare },
  ...{ sides: (_, players) => range(players), shuffle, round, viewOf, choose },
  ...{ weigh, whyWorse, whyGood: inFavour, winChances, advise },
};
