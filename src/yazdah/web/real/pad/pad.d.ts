// The score pad, and what it asks of a game's `real/pad.js`.

/** One tap: a question's name and what was said to it. A later answer replaces an earlier one, unless the game adds them up. */
type PadAnswer = [question: string, value: number];

/** A stored format. Points and leaders are kept as they were worked out. */
interface PadMatch extends RealMatch {
  rounds: { leader: number; points: number[]; answers: PadAnswer[] }[];
  /** Those given so far for the next round. */
  answers: PadAnswer[];
}

/** A round that is being counted. `scores` are those before it, by side. */
interface PadRound {
  options: Options;
  players: number;
  number: number;
  leader: number;
  scores: number[];
  answers: PadAnswer[];
}

/** The points by side, or the question that stands in their way: unanswered, or with a `conflict` in words. */
type PadCount = { points: number[] } | { points?: undefined; question: string; conflict?: string };

interface PadPart {
  /** Where the match stands, in a few words. */
  caption(round: PadRound): string;
  /** The questions. A control is named after its question, and `sides` are in words. */
  fields(round: PadRound, sides: string[], answer: (...answer: PadAnswer) => void): Child;
  count(round: PadRound): PadCount;
  nextLeader(round: PadRound): number;
  /** The sides that have won with these scores after this round, if the match is over. */
  winners(round: PadRound, scores: number[]): number[];
}
