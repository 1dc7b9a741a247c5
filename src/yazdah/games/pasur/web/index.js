import { beats } from "./beats.js";
import { createTable } from "./board.js";
import { lesson } from "./lesson.js";
import { review } from "./review.js";
import { rules } from "./rules.js";
import { history } from "./sheets.js";

/** @type {GameModule<PasurState, PasurBeat>} */
export default {
  emblem: ["TD", "2C", "JH"],
  onlyWith: { teams: 4, clubs_tie: 3 },
  beats,
  createTable,
  history,
  rules,
  lesson,
  review,
};
