import { beats } from "./beats.js";
import { lesson } from "./lesson.js";
import { review } from "./review.js";
import { rules } from "./rules.js";
import { history } from "./sheets.js";
import { createTable } from "./table.js";

/** @type {GameModule<PasurState, PasurBeat>} */
export default { emblem: ["TD", "2C", "JH"], beats, createTable, history, rules, lesson, review };
