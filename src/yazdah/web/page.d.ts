// What the shell and a game's `web/index.js` expect of each other.

type Child = Node | string | false | null | undefined | Child[];
type Sound = "card" | "take" | "moment" | "turn";

/** One still picture of a match. Showing a state's beats in order tells what happened. */
interface Beat {
  /** Grows through the match, and is the same in every state that holds this beat. */
  id: number;
  round: number;
  /** Where the match stands, for the top bar. */
  caption: string[];
  /** Milliseconds to look at it, at normal speed. */
  hold: number;
  /** What a screen reader says. */
  say: string;
  sound?: Sound;
  banner?: { title: string; detail?: string };
  /** A summary that stays until the player goes on. */
  summary?: () => Child;
}

interface TableView<S = State, B = Beat> {
  state: S;
  beat: B;
  /** The viewer may move now. */
  live: boolean;
  /** The beat has only just appeared. */
  fresh: boolean;
  /** A move that is on its way to the server. */
  sending?: string;
  /** Cards to point at. */
  pointed?: string[];
}

/** What a table may ask for. A table that only shows a position needs none of it. */
interface TableControls {
  play?(move: string): void;
  suggest?(): void;
  /** The cards chosen so far for a move that takes several steps. */
  drafted?(groups: string[][]): void;
}

interface Table<S = State, B = Beat> {
  draw(view: TableView<S, B>): void;
  suggested(move: string): void;
}

interface Advice {
  text: string;
  cards?: string[];
}

interface Lesson<S = State, B = Beat> {
  setup: { rules: string; options: Options; players: number; seat: number };
  /** The record so far, given the learner's moves. */
  rounds(played: string[]): { deck: string; moves: string[] }[];

  accepts(played: string[], move: string): boolean;
  suggestion(played: string[]): string;
  shows(beat: B): boolean;
  advice(view: TableView<S, B>, draft: string[][]): Advice;
}

interface GameModule<S = State, B = Beat> {
  /** Cards that stand for the game on the home page. */
  emblem: string[];
  /** Options that matter with just one number of players. */
  onlyWith?: Record<string, number>;
  beats(state: S): B[];
  createTable(container: HTMLElement, controls: TableControls): Table<S, B>;
  /** The moves up to a beat. */
  history(state: S, beat: B): Child;
  rules(options: Options): Child;
  lesson: Lesson<S, B>;
  review: GameReview<S>;
}

interface PageScreen {
  /** Called again whenever the language or a setting changes. */
  draw(): void;
  close?(): void;
  /** Returns whether the screen had a step of its own to go back. */
  back?(): boolean;
}

// The service worker's own types cannot be loaded beside the DOM's.
declare const RELEASE: { version: string; files: string[] };
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}
interface WorkerScope {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}
