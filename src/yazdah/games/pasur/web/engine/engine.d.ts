/** What the seat to act knows. Cards go by their numbers, and `piles` and `surs` by side. */
interface PasurSeen extends Omit<RoundSetting, "number"> {
  seat: number;
  hand: number[];
  pool: number[];
  piles: number[][];
  surs: number[];
  lastTaker: number | null;
  played: number;
  /** A position that someone walked up to has none. */
  history?: { opening: number[]; moves: string[] };
}

/** What a player has told of a position. Seat 0 is to act, and `promised` cards are in the others' hands. */
interface PasurKnown {
  options: Options;
  players: number;
  hand: number[];
  pool: number[];
  piles?: number[][];
  surs: number[];
  scores: number[];
  lastTaker?: number;
  deal?: number;
  leader?: number;
  promised: number[];
}

/** One move played out in one sampled world. */
interface Playout {
  /** `sur` says that it made one that counted or cancelled. */
  turns: { card: number; taken: number[]; haul: number[]; sur: boolean }[];
  /** So many turns were left of the deal in which it began. */
  inDeal: number;
  piles: number[][];
  surs: number[];
  lastTaker: number;
  leftovers: number[];
  endedEarly: boolean;
  /** The mover's. */
  margin: number;
}

/** By play-out and turn. */
type Marks = (boolean | number)[][];

/** As in review/findings.py. */
interface Finding {
  cause: string;
  prize: string;
  could: number;
  had: number;
  cards?: number[];
  deals?: number;
  way?: "at_once" | "left_open" | "kept";
  means?: number[];
  lines?: Line[];
  exact?: boolean;
  also?: Finding;
}
