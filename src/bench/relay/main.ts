// `npm run bench:relay`: what the relay costs for 10 and for 100 full rooms.
// With `--proxy`: whether real sims stay in step through a poor network, and how late a key takes effect.
// `--seconds` sets how long a match lasts.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { toTable } from "../../io/table.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { fillRooms } from "./load.ts";
import { playMatch } from "./play.ts";
import type { Usage } from "./relay-process.ts";

/** For ten times the rooms. */
const MOST_GROWTH = 12;
const IDLE_MS = 10_000;

const { values } = parseArgs({ options: { proxy: { type: "boolean" }, seconds: { type: "string" } } });
const seconds = Number(values.seconds ?? (values.proxy ? 600 : 30));
if (!(seconds >= 1 && seconds <= 3000)) throw new Error("--seconds must be from 1 to 3000.");

const relay = fork(new URL("relay-process.ts", import.meta.url), { execArgv: [...process.execArgv, "--expose-gc"] });

async function usage(): Promise<Usage> {
  relay.send("usage");
  return (await once(relay, "message"))[0];
}

/** `load` is the fraction of one core. */
async function watch(milliseconds: number): Promise<Usage & { load: number }> {
  const { after } = await usage();
  await sleep(milliseconds);
  const end = await usage();
  return { ...end, load: (end.before.processor - after.processor) / (end.before.time - after.time) };
}

async function watchRooms(port: number, count: number, milliseconds: number) {
  const rooms = await fillRooms(port, count);
  const [turns, start] = [rooms.turns(), performance.now()];
  const used = await watch(milliseconds);
  const turnRate = (1000 * (rooms.turns() - turns)) / (performance.now() - start);
  await rooms.leave();
  return { ...used, turnRate };
}

async function measureCost(port: number): Promise<boolean> {
  // So that the code is compiled before anything is measured.
  await watchRooms(port, 100, 5000);
  const idle = await watch(IDLE_MS);
  const few = await watchRooms(port, 10, seconds * 1000);
  const many = await watchRooms(port, 100, seconds * 1000);
  await sleep(1000);
  const after = await watch(IDLE_MS);
  const rows = Object.entries({ Idle: idle, "10 rooms": few, "100 rooms": many, "Idle again": after }).map(
    ([name, used]) => [
      name,
      "turnRate" in used ? used.turnRate.toFixed(1) : "",
      (100 * used.load).toFixed(2),
      ...[used.live, used.resident].map((bytes) => (bytes / 1e6).toFixed(1)),
      ...[used.connections, used.timers].map(String),
    ],
  );
  console.log(toTable(["", "Turns/s", "% of a core", "Live MB", "Resident MB", "Connections", "Timers"], rows));
  const growth = [many.load / few.load, (many.live - idle.live) / (few.live - idle.live)];
  const [time, memory] = growth.map((ratio) => ratio.toFixed(1));
  console.log(`\nTen times the rooms take ${time} times the processor, and ${memory} times the live memory over idle.`);
  // A relay that has run out of processor does less, which would pass for a small growth.
  const keptUp = many.turnRate > 0.98 * few.turnRate;
  if (!keptUp) console.log("But the relay fell behind with 100 rooms, so the first figure is too low.");
  return keptUp && Math.max(...growth) <= MOST_GROWTH && after.rooms + after.connections + after.timers === 0;
}

const quantile = (samples: number[], fraction: number): string =>
  samples.toSorted((a, b) => a - b)[Math.floor(samples.length * fraction)]?.toFixed(0) ?? "";

async function measureLag(port: number): Promise<boolean> {
  const havok = await compileHavokInNode();
  const networks = [
    { name: "Direct", time: seconds / 4 },
    { name: "150 ± 50 ms there and back", time: seconds, lag: { delay: 75, jitter: 25 } },
    { name: "150 ± 50 ms each way", time: seconds, lag: { delay: 150, jitter: 50 } },
  ];
  let isAllInStep = true;
  const rows: string[][] = [];
  for (const { name, time, lag } of networks) {
    const { players, pings } = await playMatch(port, time, havok, lag);
    const [{ sim, hashes, frames, starvedFrames, link }] = players;
    const stories = new Set(players.map((player) => String([...player.hashes, player.sim.hash])));
    const isInStep = stories.size === 1 && sim.hash !== null && link.end?.cause === "finished" && !link.desync;
    isAllInStep &&= isInStep;
    const responses = players.flatMap((player) => player.responses);
    rows.push([
      name,
      String(sim.tick),
      isInStep ? `all ${hashes.length + 1}` : "NO",
      quantile(pings, 0.5),
      String(responses.length),
      quantile(responses, 0.5),
      quantile(responses, 0.95),
      ((100 * starvedFrames) / frames).toFixed(1),
    ]);
  }
  const heading = ["Network", "Ticks", "Hashes agree", "Ping", "Keys", "Median ms", "p95 ms", "% of frames held up"];
  console.log(toTable(heading, rows));
  return isAllInStep;
}

try {
  const { port } = await usage();
  if (!(await (values.proxy ? measureLag : measureCost)(port))) process.exitCode = 1;
} finally {
  relay.disconnect();
}
