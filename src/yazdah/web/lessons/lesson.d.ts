// What a game provides to teach itself. The learner has seat 0, and the rules that their first match will have.

interface Advice {
  text: string;
  cards?: string[];
}

interface Lesson<S = State, B = Beat> {
  players: number;
  /** The options without which the prepared deal could not be played out. */
  needs: Options;
  /** The record so far, given the learner's moves. The lesson ends when that leaves nobody to act. */
  rounds(played: string[]): { deck: string; moves: string[] }[];
  /** What to do instead, if the lesson cannot go on from this move. */
  correction(played: string[], move: string): string | null;
  suggestion(played: string[]): string;
  shows(beat: B): boolean;
  advice(view: BoardView<S, B>, draft: string[][]): Advice;
  /** What is left to say of a real match. */
  parting(options: Options): (string | false)[];
}
