import { shuffle } from "../shuffle.js";
import { choose } from "./bots.js";
import { judging, presets } from "./manifest.js";
import { prepare } from "./module.js";
import { advise } from "./positions/advice.js";
import { weigh, whyGood, whyWorse } from "./review/analyst.js";
import { winChances } from "./review/winning.js";
import { luck, round, viewOf } from "./round.js";
import { sidesOf } from "./states.js";

/** @type {GameEngine<PasurSeen>} */
export default {
  ...{ judging, presets, fewestPlayers: 2, prepare },
  ...{ sides: sidesOf, shuffle, round, viewOf, choose },
  ...{ weigh, whyWorse, whyGood, winChances, luck, advise },
};
