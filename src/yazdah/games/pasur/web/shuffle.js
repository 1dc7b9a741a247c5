// How Pasur is dealt, for the deal check: see docs/fairness.md.

const PACKET = 4;

/** @param {string[]} cards @param {string} rank */
const ofRank = (cards, rank) => cards.filter((card) => card[0] === rank);

/** @param {string[]} ordered @param {Dice} dice @param {PasurState} state */
function deck(ordered, dice, { seats, options }) {
  for (;;) {
    let stock = dice.shuffled(ordered);
    const [hands, pool] = [stock.splice(0, PACKET * seats.length), stock.splice(0, PACKET)];
    if (options.opening === "replace") {
      for (let place = 0; place < PACKET; place++)
        while (pool[place][0] === "J") [pool[place], ...stock] = dice.shuffled([pool[place], ...stock]);
      return [...hands, ...pool, ...stock];
    }
    const jacks = ofRank(pool, "J");
    if (jacks.length === 1) {
      pool.splice(pool.indexOf(jacks[0]), 1, ...stock.splice(0, 1));
      stock.splice(dice.below(stock.length + 1), 0, jacks[0]);
    }
    if (!ofRank(pool, "J").length && ofRank(pool, "Q").length < 3 && ofRank(pool, "K").length < 3)
      return [...hands, ...pool, ...stock];
  }
}

/** Who leads and which deal it is are worked out, since the server could lie about both. @param {PasurState} state */
function sightings({ seat, seats: { length: players }, hand, round: latest, previous }) {
  return [...previous, ...(latest ? [latest] : [])].flatMap(({ number: round, opening, plays }) => {
    /** The packet that a seat holds after so many plays. @param {number} holder @param {number} made */
    function packet(holder, made) {
      const deal = Math.floor(made / (PACKET * players));
      const place = (holder + players - ((round - 1) % players)) % players;
      return deal * players + place + (deal ? 1 : 0);
    }
    const held = seat !== null && round === latest?.number;
    return [
      { round, packet: players, cards: opening },
      ...plays.map((play, made) => ({ round, packet: packet(play.seat, made), cards: [play.move.slice(0, 2)] })),
      ...(held ? [{ round, packet: packet(seat, plays.length), cards: hand }] : []),
    ];
  });
}

/** @type {GameShuffle<PasurState>} */
export const shuffle = { deck, packetSize: () => PACKET, sightings };
