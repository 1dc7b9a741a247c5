// Writing down a game, and what that asks of a game's `real/write.js`.

/** One thing that the writer did. Its first word names it, and the game gives it meaning. */
type Tap = [what: string, ...(string | number)[]];

/** A stored format. All else follows from the taps, so undoing is dropping the last. */
interface WrittenMatch extends RealMatch {
  /** By round. The last is the one being written. */
  taps: Tap[][];
}

/** What a round begins with. `sides` go by seat, and `scores` by side. */
interface RoundStart {
  options: Options;
  sides: number[];
  number: number;
  leader: number;
  scores: number[];
}

/** What a round's taps come to. */
interface RoundSoFar {
  /** As much of it as is sound, if any is. */
  written?: WrittenRound;
  /** Whether a review would judge a move of it. */
  reviewable: boolean;
  count?: { points: number[]; winners: number[]; nextLeader: number };
}

/** What the screen gives a game to draw with. */
interface Desk {
  /** By seat, and by side. */
  names: string[];
  sides: string[];
  /** Keeps a tap, and draws. */
  tap(...tap: Tap): void;
  draw(): void;
  /** Sets the score that the match is taken up from, while nothing else is written. */
  startFrom?(scores: number[]): void;
  undo: Child;
  /** Once the round is counted: the scores, and the ways on. */
  result: Child;
}

interface WritePart<Round extends RoundSoFar = RoundSoFar> {
  read(start: RoundStart, taps: Tap[]): Round;
  /** How the round stands, for a screen reader after each tap. */
  say(round: Round, names: string[]): string;
  /** The cards and the deck. They must not move under the finger from one tap to the next. */
  draw(round: Round, desk: Desk): Child;
  /** Closes any step of its own, such as mending a card, and returns whether there was one. */
  back?(): boolean;
}
