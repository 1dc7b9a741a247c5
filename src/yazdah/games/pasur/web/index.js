import { range } from "../../../web/core/dom.js";
import { beats } from "./beats.js";
import { createBoard } from "./board.js";
import { knownAt } from "./known.js";
import { lesson } from "./lesson.js";
import { review } from "./review.js";
import { rules } from "./rules.js";
import { history } from "./sheets.js";
import { shuffle } from "./shuffle.js";

/** @type {GameModule<PasurState, PasurBeat>} */
export default {
  onlyWith: { teams: 4, clubs_tie: 3 },
  needs: [{ option: "last_deal_sur", choice: "cancel", needed: "surs_cancel" }],
  anticlockwise: ["traditional"],
  sides: ({ teams }, players) => range(players).map((seat) => (teams && players === 4 ? seat % 2 : seat)),
  highestStart: ({ target }) => Number(target) - 1,
  beats,
  createBoard,
  history,
  rules,
  lesson,
  review,
  knownAt,
  shuffle,
};
