import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { createRandom } from "../../math/random.ts";

/** Milliseconds, each way. Each chunk is held for `delay`, give or take up to `jitter`. */
export type Lag = { delay: number; jitter: number };

export type LagProxy = { port: number; stall(milliseconds: number): void; close(): void };

/** A TCP proxy on loopback that stands in for a poor network. As on a real one, bytes keep their order. */
export async function startProxy(targetPort: number, { delay, jitter }: Lag): Promise<LagProxy> {
  const random = createRandom(1, "proxy");
  const sockets = new Set<Socket>();
  let stalledUntil = 0;

  function forward(from: Socket, to: Socket): void {
    /** A chunk of null is the end. */
    const held: { due: number; chunk: Buffer | null }[] = [];
    const release = (): void => {
      for (; held.length > 0; held.shift()) {
        const [{ due, chunk }] = held;
        const wait = Math.max(due, stalledUntil) - performance.now();
        if (wait > 0) return void setTimeout(release, wait);
        if (chunk) to.write(chunk);
        else to.end();
      }
    };
    const hold = (chunk: Buffer | null): void => {
      if (held.push({ due: performance.now() + delay + random.between(-jitter, jitter), chunk }) === 1) release();
    };
    sockets.add(from);
    // An error is followed by a close, which is passed on.
    from.on("error", () => {});
    from.on("data", hold).on("close", () => hold(null));
  }

  const server = createServer({ noDelay: true }, (client) => {
    const target = connect({ host: "127.0.0.1", port: targetPort, noDelay: true });
    forward(client, target);
    forward(target, client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    stall(milliseconds) {
      stalledUntil = performance.now() + milliseconds;
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
