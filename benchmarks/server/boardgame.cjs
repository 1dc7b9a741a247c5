// boardgame.io with its FlatFile store, serving a small card game: node boardgame.cjs FOLDER FILLER_CARDS
const { Server, FlatFile, Origins } = require("boardgame.io/server");

const [dir, filler] = process.argv.slice(2);
const game = {
  name: "cards",
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: () => ({
    hands: [["AC", "2D", "3H", "4S"], ["5C", "6D", "7H", "8S"]],
    table: Array.from({ length: Number(filler) }, (_, index) => ({ seat: index % 2, move: "7Hx4C" })),
  }),
  playerView: ({ G, playerID }) => ({ table: G.table, hand: G.hands[playerID] }),
  moves: {
    play({ G, playerID }) {
      const hand = G.hands[playerID];
      hand.push(hand.shift());
      G.table.push({ ...G.table.shift(), seat: Number(playerID) });
    },
  },
};

const server = Server({ games: [game], db: new FlatFile({ dir }), origins: [Origins.LOCALHOST] });
server.db.connect().then(() => {
  // Every two minutes it would read all the files, and crash on one that is being written.
  require("node-persist").defaultInstance.stopExpiredKeysInterval();
  const listener = server.app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
});
