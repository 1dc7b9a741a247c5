// The deal check: see docs/fairness.md.

/** What a device keeps of a deal, beside the rest of a match. */
interface Evidence {
  /** The first that it was shown. */
  commitment?: string;
  /** A hash of the game and options that it was first shown. */
  rules?: string;
  /** The latest that it sent. */
  nonce?: string;
  /** Those that it sent for earlier seatings. */
  earlierNonces?: string[];
  playedIn?: number[];
  /** By round: for each card of the ordered deck, a letter for the packet in which it was seen. */
  cards?: Record<number, string>;
}

/** A round's draws. */
interface Dice {
  below(stop: number): number;
  shuffled(cards: string[]): string[];
}

/** Cards that came from one packet. A deck is cut into equal packets, which count from 0. */
interface Sighting {
  round: number;
  packet: number;
  cards: string[];
}

/** How a game deals. One that does not say is taken to shuffle plainly, and only its record is checked. */
interface GameShuffle<S = State> {
  /** The opening procedure, if there is more to it than one shuffle. */
  deck?(ordered: string[], dice: Dice, state: S): string[];
  packetSize(options: Options): number;
  /** Every card that a state shows. */
  sightings(state: S): Sighting[];
}

interface GameModule<S = State, B = Beat> {
  shuffle?: GameShuffle<S>;
}

/** `key` names its sentence, and `limits` the clauses that say what could not be checked. */
interface DealFinding {
  outcome: "fair" | "partial" | "failed";
  key: string;
  limits?: string[];
  values?: Record<string, string | number>;
}
