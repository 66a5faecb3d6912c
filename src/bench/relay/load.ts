import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { version } from "../../../package.json";
import { AIM_GAP } from "../../net/command-sender.ts";
import { type ClientMessage, RELAY_PATH, type RelayMessage } from "../../net/messages.ts";
import { HASH_INTERVAL, TURN_MS, TURN_TICKS } from "../../net/timing.ts";
import { MOST_SEATS } from "../../protocol/rules.ts";
import { rounded } from "../../replay/numbers.ts";
import { ScriptedInput } from "./scripted-input.ts";

const input = new ScriptedInput(0);
/** Made once, so that 400 clients fit in one process beside the relay. */
const COMMANDS = Array.from({ length: 5000 }, (_, turn) =>
  JSON.stringify({ type: "command", match: 1, command: rounded(input.command(turn * AIM_GAP)) }),
);

/** A client with no sim. Its pointer never rests, so it sends commands as often as a page would, and it reports hashes that agree. */
class LoadClient {
  turns = 0;
  private sent = 0;
  readonly socket: WebSocket;

  /** Each room has an address of its own, as if behind a proxy. */
  constructor(port: number, room: number) {
    const headers = { "x-forwarded-for": `10.0.${room >> 8}.${room & 255}` };
    this.socket = new WebSocket(`ws://127.0.0.1:${port}${RELAY_PATH}`, { headers });
    const first = Math.floor(Math.random() * COMMANDS.length);
    this.socket.on("message", (data) => {
      const text = String(data);
      if (!text.startsWith('{"type":"turns"')) return void this.receive(JSON.parse(text));
      const tick = ++this.turns * TURN_TICKS;
      if ((this.turns * TURN_MS) / AIM_GAP > this.sent)
        this.socket.send(COMMANDS[(first + this.sent++) % COMMANDS.length]);
      if (tick % HASH_INTERVAL === 0) this.send({ type: "hashes", match: 1, hashes: [[tick, `${tick}`.padEnd(16)]] });
    });
  }

  /** Gives the room's code. */
  async join(room?: string): Promise<string> {
    await once(this.socket, "open");
    this.send({ type: "hello", release: version, name: "Player", room });
    return JSON.parse(String(await once(this.socket, "message").then(([data]) => data))).code;
  }

  send(message: ClientMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  private receive(message: RelayMessage): void {
    if (message.type === "ping") this.send({ type: "pong" });
    if (message.type === "match") this.send({ type: "loaded", match: 1 });
    if (message.type === "refused" && this.socket.listenerCount("close") === 0) throw new Error(message.reason);
  }
}

/** Fills rooms and starts a match in each. `turns` is the mean that a client has had. */
export async function fillRooms(port: number, count: number): Promise<{ turns(): number; leave(): Promise<void> }> {
  const clients: LoadClient[] = [];
  for (let room = 0; room < count; room++) {
    let code: string | undefined;
    for (let seat = 0; seat < MOST_SEATS; seat++) {
      const client = new LoadClient(port, room);
      clients.push(client);
      code = await client.join(code);
    }
  }
  // Spread over a second, as real rooms' turns are not in phase.
  for (let room = 0; room < count; room++) {
    clients[room * MOST_SEATS].send({ type: "start" });
    await sleep(1000 / count);
  }
  return {
    turns: () => clients.reduce((sum, { turns }) => sum + turns, 0) / clients.length,
    async leave() {
      const closed = clients.map(({ socket }) => once(socket, "close"));
      for (const client of clients) client.send({ type: "leave" });
      await Promise.all(closed);
    },
  };
}
