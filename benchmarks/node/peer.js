// The peer: a minimal card game on boardgame.io. `node peer.js PORT [FOLDER]`
// With a folder it uses boardgame.io's file store, and otherwise its memory.
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const CARDS = ["C", "H", "S"].flatMap((suit) => RANKS.map((rank) => rank + suit));

const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ random }) => ({ deck: random.Shuffle(CARDS), table: [], discard: [] }),
  playerView: ({ G }) => ({ deckSize: G.deck.length, table: G.table, discard: G.discard }),
  moves: {
    draw: {
      client: false,
      move: ({ G, random }) => {
        if (!G.deck.length) G.deck = random.Shuffle(G.discard.splice(0));
        G.table.push(G.deck.pop());
        if (G.table.length === 5) G.discard.push(...G.table.splice(0));
      },
    },
  },
};

const [port, dir] = process.argv.slice(2);
const server = Server({
  games: [cards],
  origins: [Origins.LOCALHOST],
  db: dir ? new FlatFile({ dir }) : undefined,
});
// `server.run` would listen on every interface.
Promise.resolve(server.db.connect()).then(() => {
  server.app.listen(Number(port), "127.0.0.1", () => console.log("ready"));
});
