// The load generator, the same for both servers: `node load.js PLAN.json`.
// Each table has five sockets. A move counts when all five have parsed the state that it made.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const plan = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const SEATS = [0, 1, 2, 3, 4];
const SUITS = ["clubs", "hearts", "spades"];
let bytes = 0;

function open(path, headers, onText, port = plan.ports[0]) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, {
    headers,
    perMessageDeflate: false,
  });
  socket.on("message", (data) => {
    bytes += data.length;
    onText(data.toString(), socket);
  });
  socket.on("close", (code) => {
    throw new Error(`a socket was closed with ${code}`);
  });
  return socket;
}

class Table {
  versions = SEATS.map(() => -1);
  wanted = 0;

  saw(seat, version) {
    this.versions[seat] = version;
    if (Math.min(...this.versions) >= this.wanted) this.done?.();
  }

  reach(version) {
    this.wanted = version;
    return new Promise((resolve) => (this.done = resolve));
  }

  move() {
    const version = Math.max(...this.versions);
    this.send(version);
    return this.reach(version + 1);
  }
}

// socket.io's frames are written by hand, so that the peer does not pay for a heavier client.
class Peer extends Table {
  connect({ id }) {
    this.id = id;
    this.sockets = SEATS.map((seat) =>
      open("/socket.io/?EIO=4&transport=websocket", {}, (text, socket) => {
        if (text === "2") socket.send("3");
        else if (text[0] === "0") socket.send("40/cards,");
        else if (text.startsWith("40")) socket.send(this.event("sync", id, `${seat}`, null, 5));
        else {
          const [name, , content] = JSON.parse(text.slice("42/cards,".length));
          if (name === "sync") this.saw(seat, content.state._stateID);
          if (name === "update") this.saw(seat, content._stateID);
        }
      }),
    );
  }

  event(...parts) {
    return `42/cards,${JSON.stringify(parts)}`;
  }

  send(version) {
    const action = { type: "MAKE_MOVE", payload: { type: "draw", args: [], playerID: "0" } };
    this.sockets[0].send(this.event("update", action, version, this.id, "0"));
  }
}

// Real play: Challenges drawn to their end, and a new mission when the deck has worn down.
function gmMove({ mission, lost, sheets, waiting, options }, table) {
  if (waiting.length) return options[0].command;
  if (!mission) return { type: "start_mission" };
  if (lost.length > 15) return { type: "end_mission", won: true, advance: false };
  const call = table.calls++;
  const character = Object.keys(sheets)[call % 4];
  return { type: "call_challenge", character, suit: SUITS[call % 3], difficulty: 3 };
}

class Api extends Table {
  views = [];
  calls = 0;

  connect({ id, tokens }) {
    this.sockets = tokens.map((token, seat) =>
      open(`/api/tables/${id}/live?changes=${plan.client === "changes"}`, { authorization: `Bearer ${token}` }, (text) => {
        const message = JSON.parse(text);
        if (message.type === "refused") throw new Error(text);
        if (!message.view) return;
        const before = message.type === "changes" ? this.views[seat] : undefined;
        this.views[seat] = before ? Object.assign(before, message.view) : message.view;
        this.saw(seat, this.views[seat].version);
      }),
    );
  }

  next() {
    const { waiting } = this.views[0];
    if (waiting.length) {
      const seat = this.views.findIndex(({ you }) => (you.character ?? "gm") === waiting[0]);
      return [seat, this.views[seat].options[0].command];
    }
    return [0, gmMove(this.views[0], this)];
  }

  send(version) {
    const [seat, command] = this.next();
    this.sockets[seat].send(JSON.stringify({ id: `move-${version}`, command }));
  }
}

// The same play through five pages' sockets. The bot reads their HTML and presses their buttons.
class Pages extends Table {
  pages = SEATS.map(() => ({}));
  calls = 0;

  connect({ id, tokens, ports = SEATS.map(() => plan.ports[0]) }) {
    this.sockets = tokens.map((token, seat) => {
      const cookie = `thdaw_seat_${id}=${token}`;
      return open(`/t/${id}/live?page=play`, { cookie }, (text) => this.read(seat, text), ports[seat]);
    });
  }

  read(seat, text) {
    const { stamp, step, awaited, fragments, answer } = JSON.parse(text);
    if (answer && !answer.ok) throw new Error(text);
    if (!stamp) return;
    Object.assign(this.pages[seat], fragments, { step, awaited });
    this.saw(seat, parseInt(stamp));
  }

  next() {
    const seat = this.pages.findIndex((page) => page.awaited);
    if (seat >= 0) {
      const { turn, prompt, step } = this.pages[seat];
      const [, command] = /name="command"\s+value="([^"]*)"/.exec(prompt + turn);
      return [seat, { command: command.replaceAll("&#34;", '"'), step }];
    }
    const { call, piles } = this.pages[0];
    if (!call) return [0, { type: "start_mission" }];
    if (/count-lost-(\d+)/.exec(piles)[1] > 15) return [0, { type: "end_mission", won: 1, advance: 0 }];
    const crew = call.match(/character=\w+(?=")/g);
    const number = this.calls++;
    const how = `suit=${SUITS[number % 3]}`;
    return [0, { type: "call_challenge", "with-who": crew[number % 4], "with-how": how, difficulty: 3 }];
  }

  send(version) {
    const [seat, form] = this.next();
    const fields = Object.entries(form).map(([name, value]) => [name, `${value}`]);
    this.sockets[seat].send(JSON.stringify({ id: `move-${version}`, fields }));
  }
}

// Pages at a table that tells a story: of every thirty moves, ten are lines of talk, and one shows
// a scene, whose picture all five then fetch.
class Story extends Pages {
  moves = Math.floor(Math.random() * 30);

  connect(description) {
    this.description = description;
    super.connect(description);
  }

  read(seat, text) {
    super.read(seat, text);
    if (this.sought && text.includes(this.sought) && this.deaf.delete(seat) && !this.deaf.size) this.heard();
  }

  /** Resolves when each page has been sent `sought`. */
  write(seat, fields, sought) {
    Object.assign(this, { sought, deaf: new Set(SEATS) });
    this.sockets[seat].send(JSON.stringify({ id: `words-${this.moves}`, fields: Object.entries(fields) }));
    return new Promise((resolve) => (this.heard = resolve));
  }

  async move() {
    const number = ++this.moves;
    const text = `Line ${number}, which says that the guard is looking the other way for now.`;
    if (number % 3 === 1) return this.write(number % 5, { type: "say", text }, text);
    if (number % 30) return super.move();
    const { id, tokens, ports, scenes } = this.description;
    const { dossier, picture } = scenes[(number / 30) % scenes.length];
    await this.write(0, { type: "show_dossier", dossier }, picture);
    const fetched = SEATS.map(async (seat) => {
      const headers = { cookie: `thdaw_seat_${id}=${tokens[seat]}` };
      const answer = await fetch(`http://127.0.0.1:${ports[seat]}/t/${id}/pictures/${picture}`, { headers });
      if (!answer.ok) throw new Error(`a picture was answered with ${answer.status}`);
      const { byteLength } = await answer.arrayBuffer();
      bytes += byteLength;
    });
    await Promise.all(fetched);
  }
}

async function play(table, from, until, latencies) {
  // With a pace, time runs from when a move was due, so that a stall counts against every move
  // that it delays.
  let due = performance.now() + Math.random() * plan.pace_ms;
  while (due < until) {
    if (plan.pace_ms) await sleep(due - performance.now());
    await table.move();
    const now = performance.now();
    if (now >= from && now <= until) latencies.push(now - due);
    due = plan.pace_ms ? due + plan.pace_ms : now;
  }
}

async function main() {
  const tables = [];
  const Client = { peer: Peer, views: Api, changes: Api, pages: Pages, story: Story }[plan.client];
  while (plan.tables.length) {
    const arriving = plan.tables.splice(0, 20).map((description) => {
      const table = new Client();
      table.connect(description);
      tables.push(table);
      return table.reach(0);
    });
    await Promise.all(arriving);
  }
  const from = performance.now() + plan.warm_up_ms;
  const until = from + plan.run_ms;
  const latencies = [];
  const playing = Promise.all(tables.map((table) => play(table, from, until, latencies)));
  await sleep(from - performance.now());
  bytes = 0;
  console.log("started");
  await sleep(until - performance.now());
  const received = bytes;
  console.log("ended");
  await playing;
  latencies.sort((a, b) => a - b);
  const at = (share) => latencies[Math.floor(share * (latencies.length - 1))];
  const moves = latencies.length;
  console.log(JSON.stringify({ moves, p50_ms: at(0.5), p99_ms: at(0.99), bytes: received }));
  process.exit(0);
}

setTimeout(() => {
  throw new Error("the run did not end in time");
}, plan.warm_up_ms + plan.run_ms + 240_000);
main();
