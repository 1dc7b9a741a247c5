// What the tools for a table with real cards share.

/** A match as it was set up. Each tool adds what it keeps of the play. This is a stored format. */
interface RealMatch {
  format: 1;
  id: string;
  game: string;
  rules: string;
  /** Every option, so that the match does not depend on today's presets. */
  options: Options;
  /** By seat; empty for someone who was not named. */
  players: string[];
  /** The seat that leads the first round. The one before it deals. */
  leader: number;
  /** The scores that it was taken up from, by side. */
  start: number[];
  /** The day that it began, as 2026-03-21. */
  date: string;
  /** When it was last kept, in milliseconds. */
  changed?: number;
  /** How it stands, for lists. */
  scores?: number[];
  over?: boolean;
  /** The id of the review that was last asked for. */
  review?: string;
}

type Seating = Pick<RealMatch, "game" | "options" | "players">;

/** A round as a record has it: see docs/record.md. */
type WrittenRound = Record<string, string | number | (string | number)[] | undefined>;
