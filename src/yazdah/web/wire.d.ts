// Written by scripts/wire_types.py: change the Python types, and run that.

type Options = Record<string, boolean | number | string>;

interface Round {
  number: number;
  leader: number;
  scores: number[];
  points: number[] | null;
}

interface SeatView {
  hand: string[];
}

interface Line {
  moves: string[];
  seats: number[];
  exact: boolean;
}

interface Sentence {
  code: string;
  text: string;
  values: Record<string, unknown>;
}

interface Reason {
  code: string;
  text: string;
  values: Record<string, unknown>;
  cause?: string;
  notes?: Sentence[];
  lines?: Line[];
}

interface MoveValue {
  move: string;
  loss: number;
  error: number;
  chances?: number[];
  win_loss?: number;
}

interface AdvisedMove {
  move: string;
  loss: number;
  error: number;
  chances?: number[];
  win_loss?: number;
  reason: Reason | null;
  winning?: number;
}

interface Ranking {
  moves: AdvisedMove[];
  best: string;
  expected: number;
  exact: boolean;
  assumed: Reason[];
  engine: string;
}

interface ReviewedMove {
  round: number;
  number: number;
  seat: number;
  move: string;
  best: string;
  loss: number;
  error: number;
  expected: number;
  mistake: boolean;
  reason: Reason | null;
  values: MoveValue[];
  judged?: boolean;
  covered?: boolean;
  hinted?: boolean;
  advised?: string;
  for_match?: boolean;
  win_chance?: number;
  win_loss?: number;
  win_error?: number;
  cost?: number;
  cost_error?: number;
  praise?: Reason | null;
}

interface Example {
  source: string;
  round: number;
  number: number;
  move: string;
  best: string;
  loss: number;
  reason: Reason;
}

interface Habit {
  code: string;
  count: number;
  loss: number;
  example: Example;
}

interface Luck {
  rounds: number;
  cards: number;
  mistakes: number;
  others: number;
  margin: number;
}

interface Insights {
  game: string;
  matches: number;
  moves: number;
  mean_loss: number | null;
  plays_like: string | null;
  enough_moves: boolean;
  moves_needed: number;
  luck: Luck | null;
  rounds_without_cards: number;
  habits: Habit[];
}

interface OptionInfo {
  name: string;
  type: "bool" | "int" | "choice";
  label: string;
  min?: number;
  max?: number;
  choices?: string[];
}

interface GameInfo {
  name: string;
  title: string;
  seats: number[];
  bots: string[];
  presets: Record<string, Options>;
  options: OptionInfo[];
  rated: boolean;
}

interface Catalogue {
  games: GameInfo[];
  bots: string[];
  reactions: string[];
  name_length: number;
  chat_length: number;
}

interface TakenSeat {
  seat: number;
  token: string | null;
}

interface OpenedTable {
  table: string;
  seat: number;
  token: string;
}

interface ImportedMatch {
  table: string;
}

interface Invite {
  url: string;
  qr: string[];
}

interface Occupant {
  name: string | null;
  bot: string | null;
}

interface Sitter {
  name: string | null;
  bot: string | null;
  number: number;
  forgotten?: boolean;
  unnamed?: boolean;
}

interface Seat {
  name: string | null;
  bot: string | null;
  number: number;
  forgotten?: boolean;
  unnamed?: boolean;
  ready: boolean;
  connected: boolean;
  covered: boolean;
  left?: boolean;
  time_left?: number;
  may_cover?: boolean;
  may_relink?: boolean;
  linked_by?: number | null;
}

interface Match {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
}

interface State<GameRound extends Round = Round> {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
  type: "state";
  table: string;
  status: "waiting" | "playing" | "finished";
  host: number | null;
  rounds: number[][];
  previous: GameRound[];
  clock: number | null;
  commitment: string;
  nonces: string[];
  seed: string | null;
  resigned: number | null;
  rematch: string | null;
  follows: string | null;
  unrated: "hint" | "fresh_link" | "house_rules" | "lapsed" | "no_pool" | "older" | "device" | null;
  strangers: boolean;
  version: number;
  seats: Seat[];
  to_act: number[];
  time_left: number | null;
  warming_up: boolean;
  round: GameRound | null;
  seat: number | null;
  turn: number;
  hand: string[];
}

interface Hint {
  type: "hint";
  turn: number;
  move: string;
  reason: Reason | null;
}

interface Warming {
  type: "warming";
  progress: number;
}

interface Suggestion {
  type: "suggestion";
  turn: number;
  move: string;
}

interface Reaction {
  type: "reaction";
  seat: number;
  reaction: string;
}

interface ChatLine {
  number: number;
  seat: number;
  text: string;
  id: string;
}

interface Chat {
  type: "chat";
  lines: ChatLine[];
}

interface FreshLink {
  type: "link";
  seat: number;
  token: string;
}

interface Pong {
  type: "pong";
}

interface Fault {
  code: string;
  values: Record<string, unknown>;
}

interface WireError {
  type: "error";
  code: string;
  message: string;
  fault?: Fault;
}

interface OpenedReview {
  review: string;
}

interface ReviewedMatch {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
  seats: Occupant[];
  round_count: number;
  date?: string;
}

interface ReviewSummary {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
  seats: Occupant[];
  round_count: number;
  date?: string;
  review: string;
  url: string;
}

interface ReviewedRound {
  round: Round;
  hands: string[][];
  moves: ReviewedMove[];
  deal_values: number[];
  engine: string;
  win_chances?: number[];
  final_value?: number | null;
  stopped_early?: boolean;
}

interface Rejudged {
  move: string;
  loss: number;
  error: number;
  chances?: number[];
  win_loss?: number;
  cost?: number;
  cost_error?: number;
}

interface RetriedMove {
  round: number;
  number: number;
  seat: number;
  move: string;
  best: string;
  loss: number;
  error: number;
  expected: number;
  mistake: boolean;
  reason: Reason | null;
  values: MoveValue[];
  judged?: boolean;
  covered?: boolean;
  hinted?: boolean;
  advised?: string;
  for_match?: boolean;
  win_chance?: number;
  win_loss?: number;
  win_error?: number;
  cost?: number;
  cost_error?: number;
  praise?: Reason | null;
  engine?: string;
  played?: Rejudged;
}

interface NotReady {
  waiting: true;
  warm_up?: number;
}

interface SignedIn {
  player: string;
  key?: string;
  recovery?: string;
}

interface TableSummary {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
  table: string;
  status: "waiting" | "playing" | "finished";
  opened_at: number;
  seats: Sitter[];
  to_act: number[];
}

interface MyTable {
  game: string;
  rules: string;
  options: Options;
  sides: number[];
  scores: number[];
  winners: number[];
  table: string;
  status: "waiting" | "playing" | "finished";
  opened_at: number;
  seats: Sitter[];
  to_act: number[];
  seat: number;
  part: "current" | "past";
}

interface TableList {
  tables: MyTable[];
  more: boolean;
}

interface Me {
  player: string;
  name: string | null;
  has_recovery: boolean;
  tables: MyTable[];
  more_current: boolean;
  more_past: boolean;
  ratings: Rating[];
  listed: boolean;
}

interface Visit {
  me: Me | null;
  signed_out: boolean;
  blocked?: boolean;
}

interface Adopted {
  tables: string[];
}

interface Recovery {
  recovery: string;
}

interface Device {
  device: string;
  system: string | null;
  seen_at: number;
  current: boolean;
}

interface DeviceList {
  devices: Device[];
}

interface NewTableRequest {
  game: string;
  rules?: string;
  options?: Record<string, unknown> | null;
  name: string;
  seats: string[];
  clock?: number | null;
}

interface QuickMatchRequest {
  game: string;
  rules?: string;
  name?: string | null;
}

interface NewSeatRequest {
  name: string;
  token?: string | null;
}

interface NewPlayerRequest {
  name?: string | null;
  browser?: boolean;
}

interface RecoverRequest {
  recovery: string;
  browser?: boolean;
}

interface RenameRequest {
  name: string;
}

interface HeldSeatRequest {
  table: string;
  token: string;
}

interface AdoptionRequest {
  seats: HeldSeatRequest[];
  share?: boolean;
}

interface PracticeRoundRequest {
  deck: string;
  moves?: string[];
}

interface PracticeRequest {
  game: string;
  rules?: string;
  options?: Record<string, unknown> | null;
  players: number;
  seat?: number | null;
  rounds: PracticeRoundRequest[];
}

interface QuestionRequest {
  game: string;
  rules?: string;
  options?: Record<string, unknown> | null;
  hand: string | string[];
  players?: number | null;
  details?: Record<string, unknown>;
  seed?: number;
  keep_rated?: boolean;
}

interface UploadRequest {
  record: string;
}

interface PlayedElsewhereRequest {
  id: string;
  record: string;
  at?: number | null;
}

interface RetryRequest {
  round: number;
  number: number;
  move?: string | null;
}

interface TableReportRequest {
  seat?: number | null;
  name?: string | null;
  line?: number | null;
}

interface LeaderReportRequest {
  id: string;
}

interface EntryRequest {
  secret: string;
}

interface HelloMessage {
  type: "hello";
  token?: string | null;
  away?: boolean;
}

interface ReadyMessage {
  type: "ready";
  nonce: string;
}

interface MoveMessage {
  type: "move";
  turn: number;
  move: string;
}

interface ReactMessage {
  type: "react";
  reaction: "hello" | "well_played" | "oops" | "wow" | "thanks" | "hurry";
}

interface SwapMessage {
  type: "swap";
  seats: [number, number];
}

interface FreeMessage {
  type: "free";
  seat: number;
}

interface FillMessage {
  type: "fill";
  seat: number;
  bot: string;
}

interface AbsentMessage {
  type: "cover" | "relink";
  seat: number;
}

interface SayMessage {
  type: "say";
  text: string;
  id?: string;
}

interface SignalMessage {
  type: "suggest" | "hint" | "back" | "leave" | "resign" | "rematch" | "ping";
}

interface SolutionRequest {
  moves: string[];
  streak?: boolean;
}

interface DailyMoveRequest {
  day: string;
  turn: number;
  move: string;
}

interface Solver {
  rating: number;
  provisional: boolean;
  tried: number;
  solved: number;
  streak: number;
  best_streak: number;
}

interface GamePractice {
  solver: Solver;
  themes: Record<string, number>;
  mistakes_due: number;
  daily: "new" | "begun" | "done";
}

interface PracticeSummary {
  games: Record<string, GamePractice>;
}

interface Puzzle {
  id: string;
  state: State;
  exact: boolean;
  own: boolean;
  rating: number | null;
  solver: Solver;
}

interface Grade {
  outcome: "going_on" | "right" | "wrong" | "shown";
  state: State;
  verdict?: ReviewedMove;
  themes?: string[];
}

interface GradedPuzzle {
  outcome: "going_on" | "right" | "wrong" | "shown";
  state: State;
  verdict?: ReviewedMove;
  themes?: string[];
  solver?: Solver;
  change?: number;
  ended_streak?: number;
  comes_back?: number | null;
}

interface DailyOutcome {
  points: number[];
  count: number;
}

interface DailyResult {
  points: number[];
  master: number[];
  others: DailyOutcome[];
}

interface Daily {
  day: string;
  ends_at: number;
  bot: string;
  state: State;
  result: DailyResult | null;
  url: string;
}

interface Stretch {
  at: number;
  matches: number;
  moves: number;
  loss: number;
}

interface GameProgress {
  game: string;
  matches: number;
  moves: number;
  mean_loss: number | null;
  plays_like: string | null;
  enough_moves: boolean;
  moves_needed: number;
  luck: Luck | null;
  rounds_without_cards: number;
  habits: Habit[];
  trend: Stretch[];
}

interface PlayerProgress {
  games: GameProgress[];
  unreviewed: number;
}

interface Rating {
  pool: string;
  game: string;
  seats: number;
  sides: number;
  rating: number;
  matches: number;
  provisional: boolean;
  level: string;
}

interface RatingChange {
  pool: string;
  game: string;
  seats: number;
  sides: number;
  rating: number;
  matches: number;
  provisional: boolean;
  level: string;
  change: number;
  gave_up: boolean;
  next_level: string | null;
}

interface RatedMatch {
  rating: RatingChange | null;
  waiting: boolean;
}

interface Leader {
  id: string;
  name: string | null;
  rating: number;
  matches: number;
  provisional: boolean;
  own: boolean;
}

interface Leaderboard {
  pool: string;
  players: Leader[];
  bots: Record<string, number>;
}

type ServerMessage = State | Hint | Warming | Suggestion | Reaction | Chat | FreshLink | Pong | WireError;

type ClientMessage = HelloMessage | ReadyMessage | MoveMessage | ReactMessage | SwapMessage | FreeMessage | FillMessage | AbsentMessage | SayMessage | SignalMessage;
