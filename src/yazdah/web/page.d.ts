// What the shell's parts, and a game's `web/` folder, expect of each other.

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

interface BoardView<S = State, B = Beat> {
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

/** What a board may ask for. A board that only shows a position needs none of it. */
interface BoardControls {
  play?(move: string): void;
  suggest?(): void;
  /** The cards chosen so far for a move that takes several steps. */
  drafted?(groups: string[][]): void;
}

/** Draws a table, and turns taps on it into moves. */
interface Board<S = State, B = Beat> {
  draw(view: BoardView<S, B>): void;
  suggested?(move: string): void;
}

/** A game's `about.json`: what the page knows of it before its code is loaded. */
interface GameAbout {
  /** Cards that stand for the game on the home page. */
  emblem: string[];
  /** The routes with a `{game}` that it offers. */
  screens: Route[];
  /** Whether it can be played with no server. The server adds this. */
  engine: boolean;
  /** A short record written by hand, which its text `NAME.record.notation` explains. */
  record?: string;
}

/** What a game's `index.js` exports. */
interface GameModule<S = State, B = Beat> {
  /** Options that matter with just one number of players. */
  onlyWith?: Record<string, number>;
  /** Choices that mean nothing unless a switch is on. */
  needs?: { option: string; choice: string; needed: string }[];
  /** The presets under which play passes to the right. */
  anticlockwise?: string[];
  /** The side of each seat. Without it, everyone plays alone. */
  sides?(options: Options, players: number): number[];
  /** The highest score that a match at a real table can be taken up from. Without it, all begin at nothing. */
  highestStart?(options: Options): number;
  beats(state: S): B[];
  createBoard(container: HTMLElement, controls: BoardControls): Board<S, B>;
  /** The moves up to a beat. */
  history?(state: S, beat: B): Child;
  rules?(options: Options): Child;
  lesson?: Lesson<S, B>;
  review?: GameReview<S>;
  /** What the player of a reviewed move knew, to ask about it. */
  knownAt?(frame: Frame<S>, move: ReviewedMove): Given | null;
}

/** Where people sit, as one visitor reaches it. Screens do not know where it is kept. */
interface Table {
  readonly id: string;
  readonly state: State | null;
  readonly connection: "connecting" | "online" | "offline" | "gone";
  /** Why it is gone: the code of the wire's error. */
  readonly ending?: string;
  /** A move that the table has not confirmed. */
  readonly sending: string | undefined;
  /** From 0 to 1, while a hint waits for the strong bots. */
  readonly hintProgress: number | undefined;
  /** When the state came, on `performance.now()`. Its clocks have run since. */
  readonly heardAt: number;
  /** The latest lines, oldest first. */
  readonly chat: ChatLine[];
  /** The match is over, and a rematch has, or would have, a seat for the visitor. */
  readonly mayRematch: boolean;
  /** The visitor has agreed to start. */
  readonly willing: boolean;
  /** What a table on this device adds to the screen. It has no waiting room, chat or links. */
  readonly here?: { warning(): Child; note(): Child; handOver(state: State, isIdle: boolean): Child };
  join(name: string): Promise<void>;
  fillSeat(seat: number, bot: string): void;
  freeSeat(seat: number): void;
  swapSeats(one: number, other: number): void;
  start(): void;
  play(move: string): void;
  suggest(): void;
  hint(): void;
  react(reaction: string): void;
  /** Resolves once the line is in `chat`. One at a time. */
  say(text: string): Promise<void>;
  /** Tells whoever runs the server of a name or a line. A table on this device has nobody to tell. */
  readonly report?: (what: TableReportRequest) => Promise<unknown>;
  leave(): void;
  resign(): void;
  /** Lets a bot play for someone who is away. */
  cover(seat: number): void;
  /** Asks for a fresh link to the seat of someone who is long away. */
  relink(seat: number): void;
  /** Takes the seat back from the bot that stood in. */
  comeBack(): void;
  rematch(): Promise<void>;
  invite(): Promise<Invite>;
  /** An address that gives this seat to whoever opens it; none if only the player's cookie holds it. */
  privateLink(): Promise<string | null>;
  recordLink(): string;
  /** The id of the match's review. */
  review(): Promise<string>;
  close(): void;
}

/** How a table answers. */
/** A name, or with `text` a message under that name. */
interface Reportable {
  name: string;
  text?: string;
  report(): Promise<unknown>;
}

interface TableListener {
  changed(): void;
  refused(error: WireError | string): void;
  suggested(move: string): void;
  hinted(hint: Hint): void;
  reacted(seat: number, reaction: string): void;
  linked(seat: number, address: string): void;
  rematched(id: string): void;
  left(): void;
}

/** The server's routes under /api: see docs/wire.md. */
interface Api {
  (path: "/games"): Promise<Catalogue>;
  (path: "/advice", extras: { body: QuestionRequest }): Promise<Ranking | NotReady>;
  (path: "/practice", extras: { body: PracticeRequest }): Promise<State>;
  (path: "/quick", extras: { body: QuickMatchRequest; signal: AbortSignal }): Promise<OpenedTable>;
  (path: `/me/ratings/${string}`): Promise<RatedMatch>;
  (path: "/me/listing", extras: { method: "PUT" | "DELETE" }): Promise<{}>;
  (path: "/entry", extras: { body: EntryRequest }): Promise<{}>;
  (path: `/tables/${string}/reports`, extras: { body: TableReportRequest; token?: string }): Promise<{}>;
  (path: `/leaderboards/${string}/reports`, extras: { body: LeaderReportRequest }): Promise<{}>;
  (path: `/leaderboards/${string}`): Promise<Leaderboard>;
  (path: "/tables", extras: { body: NewTableRequest; patience?: number }): Promise<OpenedTable>;
  (path: `/tables/${string}/seats`, extras: { body: NewSeatRequest }): Promise<TakenSeat>;
  (path: `/tables/${string}/invite`): Promise<Invite>;
  (path: `/tables/${string}/review`, extras: { body: {} }): Promise<OpenedReview>;
  (path: `/tables/${string}`, extras: { token?: string }): Promise<State>;
  (path: `/advice/${string}/wake`, extras: { body: {} }): Promise<{}>;
  (path: "/reviews", extras: { body: UploadRequest }): Promise<OpenedReview>;
  (path: `/reviews/${string}/rounds/${number}`): Promise<ReviewedRound | NotReady>;
  (
    path: `/reviews/${string}/retry`,
    extras: { body: RetryRequest & { move: string } },
  ): Promise<RetriedMove>;
  (path: `/reviews/${string}/retry`, extras: { body: RetryRequest }): Promise<State>;
  (path: `/reviews/${string}`): Promise<ReviewSummary>;
}

type Route = keyof typeof import("./routes.json");

/**
 * What a file in `screens/` exports. `id` and `game` are there if its address has them, and `rest` is what follows
 * that address. `part` is what the game's file for this route exports, if the route names one.
 */
type OpenScreen<Part = any> = (
  root: HTMLElement,
  visit: { route: Route; id: string; game: GameInfo; part: Part; rest: string; closed: AbortSignal },
) => PageScreen;

interface PageScreen {
  /** Called again whenever the language or a setting changes. */
  draw(): void;
  close?(): void;
  /** Returns whether the screen had a step of its own to go back. */
  back?(): boolean;
}

// The service worker's own types cannot be loaded beside the DOM's.
declare const RELEASE: { version: string; files: string[]; engine: Record<string, string>; pages: string };
interface WorkerEvent {
  request: Request;
  notification: Notification;
  data: boolean;
  ports: MessagePort[];
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}
interface WorkerScope {
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window" }): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(address: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}
