// What the server sends: see docs/wire.md.

type Options = Record<string, boolean | number | string>;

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
  presets: Record<string, Options>;
  options: OptionInfo[];
}
interface Catalogue {
  games: GameInfo[];
  bots: string[];
  reactions: string[];
  name_length: number;
}
interface Seat {
  name: string | null;
  bot: string | null;
  ready: boolean;
  connected: boolean;
  covered: boolean;
}
interface Round {
  number: number;
  leader: number;
  scores: number[];
  points: number[] | null;
}

interface State<GameRound extends Round = Round> {
  type: "state";
  table: string;
  status: "waiting" | "playing" | "finished";
  game: string;
  rules: string;
  options: Options;
  seat: number | null;
  host: number | null;
  seats: Seat[];
  sides: number[];
  turn: number;
  to_act: number[];
  scores: number[];
  rounds: number[][];
  winners: number[];
  hand: string[];
  round: GameRound | null;
  previous: GameRound[];
  clock: number | null;
  time_left: number | null;
  commitment: string;
  nonces: string[];
  seed: string | null;
  rematch: string | null;
  warming_up: boolean;
}

interface Hint {
  type: "hint";
  turn: number;
  move: string;
  reason: Reason;
}

type ServerMessage =
  | State
  | Hint
  | { type: "suggestion"; turn: number; move: string }
  | { type: "reaction"; seat: number; reaction: string }
  | { type: "pong" }
  | { type: "error"; code: string; message: string };

interface Invite {
  url: string;
  qr: string[];
}
