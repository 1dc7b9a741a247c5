// What the engine's shared part expects of a game's `web/engine/index.js`.

/** Its fields are those of the kernels' record, in which whole numbers of 64 bits are BigInts. */
type KernelRecord = any;
type Draws = import("./draws.js").Draws;

interface RoundSetting {
  options: Options;
  players: number;
  number: number;
  leader: number;
  /** By side, as the round began. */
  scores: number[];
}

/** A round with every card known. Never hand one to a bot. */
interface RefereedRound {
  toAct: number[];
  /** The seat that made each move. */
  movers: number[];
  hands: string[][];
  /** Once it is counted. */
  count?: { points: number[]; winners: number[]; nextLeader: number };
  /** The game's own keys of a round on the wire. */
  described(): object;
  /** And those of a seat. One that `mayMove` is to act. */
  seenBy(seat: number | null, mayMove: boolean): SeatView;
  /** The move as a record writes it, if it is legal. */
  read(move: string, seat: number): string | undefined;
}

/** As in analysis.py: each list has the best move first. */
interface Weighing {
  values: MoveValue[];
  expected: number;
  winChance: number;
  wins: MoveValue[];
  stakes?: MoveValue[];
}

/** A position's details as the page sends them, read. Cards go by their numbers. */
interface KnownDetails {
  options: Options;
  players: number;
  hand: number[];
  details: Record<string, any>;
}

/** A `View` is made from one seat's state on the wire, and so holds nothing hidden. */
interface GameEngine<View = any> {
  /** From its manifest, with the thresholds of the Python modules of those names. */
  judging: {
    engine: string;
    leastMistake: number;
    plainLevel: string;
    strongestLevel: string;
    coaching: Record<string, number>;
    positions: Record<string, number>;
  };
  presets: Record<string, Options>;
  fewestPlayers: number;
  /** Resolves once all is loaded for this seating. */
  prepare(seating: { options: Options; players: number }): Promise<unknown>;

  sides(options: Options, players: number): number[];
  shuffle: GameShuffle<any>;
  round(setting: RoundSetting, deck: string[], moves: string[]): RefereedRound;

  viewOf(state: any): View;
  choose(view: View, level: string, draws: Draws): string;

  weigh(view: View, played: string, draws: Draws): Weighing;
  whyWorse(view: View, played: MoveValue, best: MoveValue, draws: Draws): Reason;
  whyGood(view: View, value: MoveValue, rivals: MoveValue[], draws: Draws): Reason;
  /** By side, with these scores after the round. */
  winChances(counted: RoundSetting, scores: number[]): number[];
  /** Side 0's margin with every card known: as each deal began, and where play stopped. */
  luck?(setting: RoundSetting, deck: string[], moves: string[]): { deals: number[]; final: number } | undefined;
  advise(known: KnownDetails, draws: Draws): Omit<Ranking, "engine">;
}
