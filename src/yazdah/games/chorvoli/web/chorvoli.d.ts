interface ChorVoliBeat extends Beat {
  phase: "arranging" | "four_of_a_kind" | "showing" | "won" | "counted";
  source: ChorVoliRound;
  /** How many showdowns have been decided. */
  decided: number;
  showdown?: Showdown;
}
