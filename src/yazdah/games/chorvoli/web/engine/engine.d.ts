/** What a seat knows before it lays. Its cards go by their numbers. */
interface ChorVoliSeen extends Omit<RoundSetting, "players"> {
  seat: number;
  hand: number[];
}
