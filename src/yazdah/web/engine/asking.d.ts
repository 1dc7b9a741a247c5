// What the page may ask of the engine, which runs in a worker and keeps nothing between jobs.

/** A match with every card known, as in a record. Only the referee's jobs and a review may be given one. */
interface PlayedMatch {
  game: string;
  rules: string;
  /** Those that are left out are the preset's. */
  options: Options;
  seats: Occupant[];
  rounds: PlayedRound[];
  resigned?: number;
}

interface PlayedRound {
  /** 52 cards, with spaces between them. */
  deck: string;
  moves: string[];
  /** The moves, from 1, that were made after a hint. */
  hinted?: number[];
}

/** A puzzle of the library, without its answer. */
interface ListedPuzzle {
  id: string;
  rating: number;
  themes: string[];
  exact: boolean;
}

/** A refusal has the wire's code. `no_engine` says that this browser cannot run it, and `offline` that a file is missing. */
interface EngineJobs {
  /** Loads what this game needs first, ahead of need. */
  wake(game: string): void;

  /** The match after this move, if there is one, and with new rounds dealt until somebody is to act or it is over. */
  advance(match: PlayedMatch, seed: string, made?: { seat: number; move: string }): PlayedMatch;
  /** As a server would tell it to that seat, or to a watcher. `table` is empty, and `unrated` null. */
  stateOf(match: PlayedMatch, seat: number | null): State;

  /** A bot's move. It knows only this state, which is its own seat's. */
  choose(state: State, level: string, seed: string): string;
  hint(state: State): Hint;
  advise(question: QuestionRequest): Ranking;

  summarise(match: PlayedMatch): ReviewedMatch;
  /** Other jobs take turns with it. */
  reviewRound(match: PlayedMatch, round: number): ReviewedRound;
  /** As the wire's request of that name. */
  retry(match: PlayedMatch, asked: RetryRequest): State | RetriedMove;

  /** From the easiest up. */
  listPuzzles(game: string): ListedPuzzle[];
  posePuzzle(game: string, id: string): State;
  /** With no moves, the solver gives up. */
  gradePuzzle(game: string, id: string, moves: string[]): Grade;
}

type EngineAnswer = { id: number; result?: unknown; refusal?: { code: string; fault?: Fault } };
