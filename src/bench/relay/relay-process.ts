// The relay with its usual limits, alone in a process. It answers each message with what it has used.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Relay } from "../../net/relay/relay.ts";

/** Milliseconds and bytes. `live` is what the heap and buffers hold after a collection. */
export type Usage = Relay["counts"] & {
  port: number;
  timers: number;
  live: number;
  resident: number;
  /** Before that collection, and after it. */
  before: { time: number; processor: number };
  after: { time: number; processor: number };
};

const server = createServer();
const relay = new Relay(server);

function clocks(): Usage["before"] {
  const { user, system } = process.cpuUsage();
  return { time: performance.now(), processor: (user + system) / 1000 };
}

function report(): void {
  const before = clocks();
  // The second frees the buffers that the first found to be dead.
  for (let pass = 0; pass < 2; pass++) globalThis.gc?.();
  const { heapUsed, external, rss } = process.memoryUsage();
  const timers = process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const { port } = server.address() as AddressInfo;
  const memory = { live: heapUsed + external, resident: rss };
  process.send?.({ ...relay.counts, port, timers, ...memory, before, after: clocks() } satisfies Usage);
}

server.listen(0, "127.0.0.1", () => process.on("message", report).on("disconnect", () => process.exit()));
