import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import type { MatchLink } from "../../net/match-link.ts";
import { RELAY_PATH } from "../../net/messages.ts";
import { RoomClient } from "../../net/room-client.ts";
import { TICK_MS } from "../../net/timing.ts";
import { MOST_SEATS } from "../../protocol/rules.ts";
import { HeadlessPlayer } from "./headless-player.ts";
import { type Lag, startProxy } from "./proxy.ts";
import { skirmish } from "./skirmish.ts";

const STALL_MS = 3000;

/** Four headless players play a match in real time. With `lag` they go through the proxy, which stalls once, half-way. */
export async function playMatch(relayPort: number, seconds: number, havok: WebAssembly.Module, lag?: Lag) {
  const proxy = lag && (await startProxy(relayPort, lag));
  const url = `ws://127.0.0.1:${proxy?.port ?? relayPort}${RELAY_PATH}`;
  const clients: RoomClient[] = [];

  /** Calls `eachFrame` 60 times a second until it gives true. */
  async function loop(eachFrame: (now: number) => unknown): Promise<void> {
    for (let due = performance.now(); !eachFrame(performance.now()); ) {
      const fault = clients.map(({ reason, notice }) => reason || notice).find(Boolean);
      if (fault) throw new Error(fault);
      due = Math.max(due + TICK_MS, performance.now());
      await sleep(due - performance.now());
    }
  }

  try {
    for (let seat = 0; seat < MOST_SEATS; seat++) {
      const connect = (address: string): WebSocket => new WebSocket(address);
      clients.push(new RoomClient({ url, name: `Player ${seat + 1}`, room: clients[0]?.code, connect, onChange() {} }));
      await loop(() => clients[seat].state === "open");
    }
    const [host] = clients;
    host.setGame(skirmish(seconds));
    await loop(() => host.lobby.game.mode === "hosted");
    host.start();
    await loop(() => clients.every(({ match }) => match));
    const players: HeadlessPlayer[] = [];
    for (const { match } of clients) players.push(await HeadlessPlayer.create(match as MatchLink, havok));

    const pings: number[] = [];
    let hasStalled = false;
    await loop((now) => {
      for (const player of players) player.frame(now);
      pings.push(host.ping);
      if (!hasStalled && players[0].sim.tick * TICK_MS >= seconds * 500) {
        proxy?.stall(STALL_MS);
        hasStalled = true;
      }
      // A match that was cut short has no more turns, so its sims never end.
      return players.every(({ link, sim }) => link.isOver && (sim.hash !== null || sim.tick === link.turns.latestTick));
    });
    return { players, pings };
  } finally {
    for (const client of clients) client.leave();
    proxy?.close();
  }
}
