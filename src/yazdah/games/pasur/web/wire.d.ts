// Written by scripts/wire_types.py: change the Python types, and run that.

interface PasurPlay {
  seat: number;
  move: string;
  sur?: "scored" | "cancelled" | "void";
}

interface PasurPile {
  cards: number;
  clubs: number;
  surs: number;
  points: number;
}

interface PasurCount {
  clubs: number;
  surs: number;
  points: Record<string, number>;
  total: number;
}

interface PasurLeftovers {
  side: number;
  cards: string[];
}

interface PasurRound extends Round {
  opening: string[];
  pool: string[];
  plays: PasurPlay[];
  deal: number;
  deals: number;
  hand_sizes: number[];
  piles: PasurPile[];
  leftovers: PasurLeftovers | null;
  count: PasurCount[] | null;
  early: boolean;
}

interface PasurState extends State<PasurRound> {
  hand: string[];
  legal_moves: string[];
}
