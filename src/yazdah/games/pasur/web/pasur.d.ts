interface PasurScene {
  pool: string[];
  hand: string[];
  scores: number[];
  piles: { clubs: number; surs: number }[];
  /** By seat. */
  held: number[];
  lastMoves: (string | undefined)[];
  acting: number | null;
  /** How many plays of the round have been seen. */
  played: number;
  /** The leftovers have been handed out. */
  swept?: boolean;
  /** The card just played, and its seat. */
  arrival?: { card: string; seat: number };
  /** Cards in the pool that are about to go to a seat. */
  leaving?: { cards: string[]; seat: number };
}

interface PasurBeat extends Beat {
  scene: PasurScene;
}
