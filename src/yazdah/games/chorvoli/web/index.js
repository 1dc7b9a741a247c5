import { beats } from "./beats.js";
import { createTable } from "./board.js";
import { lesson } from "./lesson.js";
import { review } from "./review.js";
import { rules } from "./rules.js";
import { history } from "./sheets.js";

/** @type {GameModule<ChorVoliState, ChorVoliBeat>} */
export default { emblem: ["AS", "KH", "QC"], beats, createTable, history, rules, lesson, review };
