import { beats } from "./beats.js";
import { createBoard } from "./board.js";
import { knownAt } from "./known.js";
import { lesson } from "./lesson.js";
import { review } from "./review.js";
import { rules } from "./rules.js";
import { history } from "./sheets.js";
import { shuffle } from "./shuffle.js";

/** @type {GameModule<ChorVoliState, ChorVoliBeat>} */
export default {
  anticlockwise: ["traditional"],
  beats,
  createBoard,
  history,
  rules,
  lesson,
  review,
  knownAt,
  shuffle,
};
