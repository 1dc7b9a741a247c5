// What a game provides for "What should I play?".

/** What is known, by name. A pile is `pile0`, `pile1`…; a number is a list of one. */
type Given = Record<string, string[]>;

/** A position, from the side of the player who is to act: seat 0. */
interface Question {
  rules: string;
  options: Options;
  players: number;
  given: Given;
  /** The answer is wanted. */
  asked: boolean;
}

/** A place for cards. */
interface CardBox {
  name: string;
  label: string;
  least: number;
  most: number;
}

/** A detail that is one of some numbers: one in all, or one for each side. */
interface DetailField {
  name: string;
  label: string;
  choices: [number, string][];
  bySide?: boolean;
}

/** A name with null is no longer given. */
type Changes = Record<string, string[] | null>;
/** Takes one step, which Back undoes. */
type Step = (changes: Changes) => void;

interface AdvicePart {
  boxes(): CardBox[];
  /** Whether sides have piles of cards that they took. */
  piles?: boolean;
  fields(question: Question): DetailField[];
  /** The names under which moves that are tried are given. */
  trials: string[];
  /** What is given, with the moves that are tried made; and the details that tell the server of those. */
  tried(question: Question): { given: Given; details: Record<string, unknown> };
  /** While a trial needs more taps, what asks for them. `amend` changes the present step in place. */
  trying(question: Question, step: Step, amend: Step): Child;
  /** What can be tried from a ranked move or, with none, from the position. */
  offers(question: Question, step: Step, move?: string): Child;
}
