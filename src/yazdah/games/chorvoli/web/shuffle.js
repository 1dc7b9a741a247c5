// How Chor Voli is dealt, for the deal check: see docs/fairness.md.

const PLAYERS = 4;

/** Worked out where it can be, since it decides who gets which hand. @param {ChorVoliRound} round @param {ChorVoliRound | undefined} before @param {Options} options */
function leaderOf(round, before, options) {
  if (round.number === 1 || !options.winner_deals) return (round.number - 1) % PLAYERS;
  const dealer = before?.four_of_a_kind?.seat ?? before?.showdowns[PLAYERS - 1]?.winner;
  return dealer === undefined ? round.leader : (dealer + 1) % PLAYERS;
}

/** @param {ChorVoliState} state */
function sightings({ seat, hand, options, round: latest, previous }) {
  return [...previous, ...(latest ? [latest] : [])].flatMap((round, index, rounds) => {
    const [leader, four] = [leaderOf(round, rounds[index - 1], options), round.four_of_a_kind];
    const held = [
      ...round.showdowns.flatMap(({ shown }) => shown),
      ...(four ? [{ seat: four.seat, cards: [..."CDHS"].map((suit) => four.rank + suit) }] : []),
      ...(seat !== null && round === latest ? [{ seat, cards: hand }] : []),
    ];
    return held.map(({ seat, cards }) => ({
      round: round.number,
      packet: (seat + PLAYERS - leader) % PLAYERS,
      cards,
    }));
  });
}

/** @type {GameShuffle<ChorVoliState>} */
export const shuffle = { packetSize: () => 13, sightings };
