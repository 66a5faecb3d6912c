import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import { version } from "../../../package.json";
import { Relay } from "../relay/relay.ts";
import { RoomClient } from "../room-client.ts";
import { ManualClock } from "./manual-clock.ts";

/** Its time limit only catches hangs. */
export const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 1 });

/** A relay on loopback, whose clock and whose clients' clock move only in `pass`. */
export async function startRelay({ limits = {}, origins = [], clock = new ManualClock() } = {}) {
  const server = createServer().listen(0, "127.0.0.1");
  const relay = new Relay(server, { limits, origins, clock });
  await once(server, "listening");
  const { port } = server.address();
  const url = `ws://127.0.0.1:${port}/relay`;
  const clients = [];

  // Both ends of each connection, so that `settle` can see whether anything is on its way.
  const sockets = [];
  const streams = new Map();
  server.on("connection", (stream) => streams.set(stream.remotePort, stream));

  /** `from` is the address that a proxy on this computer says it has. */
  function connect({ from, ...options } = {}) {
    const socket = new WebSocket(url, { ...(from && { headers: { "x-forwarded-for": from } }), ...options });
    socket.on("error", () => {});
    socket.on("upgrade", (response) => {
      socket.stream = response.socket;
      socket.port = response.socket.localPort;
    });
    sockets.push(socket);
    return socket;
  }

  function isQuiet({ readyState, isPaused, stream, port }) {
    const other = streams.get(port);
    // The relay has stopped reading a flood.
    if (other?.isPaused() && readyState === WebSocket.CLOSING) return true;
    if (readyState === WebSocket.CLOSED) return !other || other.closed;
    if (readyState !== WebSocket.OPEN) return false;
    return other.bytesRead === stream.bytesWritten && (isPaused || stream.bytesRead === other.bytesWritten);
  }

  /** Waits until all that was sent, and all that it led to, has arrived. */
  async function settle() {
    const isAllRead = () => [...relay.sockets.clients].every(({ _receiver }) => _receiver.writableLength === 0);
    for (let quiet = 0; quiet < 4; quiet = sockets.every(isQuiet) && isAllRead() ? quiet + 1 : 0)
      await new Promise(setImmediate);
  }

  /** Moves the clock on a frame at a time, and calls `eachFrame` before each. */
  async function pass(milliseconds, eachFrame = () => {}, frame = 20) {
    for (let left = milliseconds; left > 0; left -= frame) {
      eachFrame();
      await settle();
      clock.advance(Math.min(frame, left));
    }
    await settle();
  }

  async function join(name, { socketOptions, ...options } = {}) {
    const client = new RoomClient({
      url,
      name,
      clock,
      onChange() {},
      connect() {
        return connect(socketOptions);
      },
      ...options,
    });
    clients.push(client);
    await settle();
    return client;
  }

  /** A room with these people in it. */
  async function gather(...names) {
    const people = [];
    for (const name of names) people.push(await join(name, { room: people[0]?.code }));
    return people;
  }

  /** The same, with their match's clock started. */
  async function play(...names) {
    const people = await gather(...names);
    people[0].start();
    await settle();
    for (const { match } of people) match.loaded();
    await settle();
    return people;
  }

  /** A client that sends whatever it is told to. With `hello`, it says that first. */
  async function raw(hello, options) {
    const socket = connect(options);
    const heard = [];
    socket.on("message", (data) => heard.push(JSON.parse(data)));
    const say = (message) => {
      socket.send(typeof message === "string" ? message : JSON.stringify(message));
      return settle();
    };
    await settle();
    if (hello) await say({ type: "hello", release: version, name: "Raw", ...hello });
    const last = (type) => heard.findLast((message) => message.type === type);
    return { socket, heard, say, last, refusal: () => last("refused")?.reason };
  }

  function stop() {
    relay.close();
    server.close();
  }
  onTestFinished(() => {
    for (const client of clients) client.leave();
    stop();
  });

  const socketOf = (client) => client.connection.socket;
  return { relay, url, port, clock, settle, pass, join, gather, play, raw, socketOf, stop };
}
