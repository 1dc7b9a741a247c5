interface ShownGroup {
  seat: number;
  cards: string[];
  kind: string;
}
interface Showdown {
  leader: number;
  winner: number;
  shown: ShownGroup[];
}

interface ChorVoliRound extends Round {
  has_laid: boolean[];
  four_of_a_kind: { seat: number; rank: string } | null;
  showdowns: Showdown[];
}

interface ChorVoliState extends State<ChorVoliRound> {
  laid: string | null;
  min_groups: number;
  max_groups: number;
}

interface ChorVoliBeat extends Beat {
  phase: "arranging" | "four_of_a_kind" | "showing" | "won" | "counted";
  source: ChorVoliRound;
  /** How many showdowns have been decided. */
  decided: number;
  showdown?: Showdown;
}
