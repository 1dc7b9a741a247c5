// Written by scripts/wire_types.py: change the Python types, and run that.

interface FourOfAKind {
  seat: number;
  rank: string;
}

interface ShownGroup {
  seat: number;
  cards: string[];
  kind: "unrelated" | "flush" | "straight" | "straight_flush" | "three_of_a_kind" | null;
}

interface Grounds {
  rule: "nobody" | "alone" | "kind" | "threes" | "ace_straight" | "rank" | "second" | "third" | "later" | "earlier";
  rival: number | null;
}

interface Showdown {
  leader: number;
  winner: number;
  shown: ShownGroup[];
  grounds?: Grounds;
}

interface ChorVoliRound extends Round {
  has_laid: boolean[];
  four_of_a_kind: FourOfAKind | null;
  showdowns: Showdown[];
}

interface ChorVoliState extends State<ChorVoliRound> {
  hand: string[];
  laid: string | null;
  min_groups: number;
  max_groups: number;
}
