/** The server's routes for puzzles and the daily deal. */
interface Api {
  (path: "/practice"): Promise<PracticeSummary>;
  (path: `/puzzles/${string}`, extras: { body: SolutionRequest }): Promise<GradedPuzzle | NotReady>;
  (path: `/puzzles${string}`): Promise<Puzzle>;
  (path: `/daily/${string}/review?day=${string}`, extras: { body: {} }): Promise<OpenedReview>;
  (path: `/daily/${string}`, extras: { body: DailyMoveRequest }): Promise<Daily | NotReady>;
  (path: `/daily/${string}`): Promise<Daily | NotReady>;
}

/** What a game's `practice/puzzle.js` exports, if its board does not show all that an answer may rest on. */
interface PuzzlePart<S = State> {
  goneBy(state: S): Child;
}

/** What follows a puzzle's address. */
interface PuzzleWish {
  id?: string;
  mode?: string;
  theme?: string;
}
