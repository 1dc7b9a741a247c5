// What a game provides to show a review.

/** One step of the replay: the position before `move`, or a round's end. */
interface Frame<S = State> {
  /** As a watcher has it once this round is played, but with the reader's own seat. */
  state: S;
  played: number;
  move?: ReviewedMove;
  hands: string[][];
  /** The seat from whose side it is seen. */
  side: number;
  open: boolean;
}

interface GameReview<S = State> {
  /** Decimal places of a loss. */
  places: number;
  /** What `expected` is measured in, for a side with these scores. */
  margin(scores: number[], side: number): number;
  reveals(frame: Frame<S>, seat: number): boolean;
  position(frame: Frame<S>): Child;
  /** A move in small cards, with its chances if it has them. */
  picture(value: Pick<MoveValue, "move" | "chances">, options: Options): Child;
  /** Where a round has several deals: the one, from 1, that is in play after so many moves. */
  dealOf?(state: S, played: number): number;
  /** Whether the solver can say what a round's cards were worth, if they are known. */
  solvable?(state: S): boolean;
  /** What the figures in a picture mean. */
  legend?(): string;
  /** Words for those of a reason's values that only this game has. */
  wordsFor?(values: Reason["values"]): Record<string, unknown>;
}
