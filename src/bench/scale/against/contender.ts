import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startThreadInNode } from "../../../runner/havok-thread-node.ts";
import type { compileHavokInNode } from "../../../sim/physics/havok-node.ts";
import type { Sim } from "../../../sim/sim.ts";
import { hostMemory } from "../host-memory.ts";
import type { Marker, Marks } from "../marks.ts";
import type { BattleSettings, battleOf } from "../scene.ts";
import type { Lap, timeTick } from "../stopwatch.ts";

// One checkout's battle, in a process of its own, which steps when it is told to.

type Checkout = {
  Sim: typeof Sim;
  Marker: typeof Marker;
  battleOf: typeof battleOf;
  timeTick: typeof timeTick;
  compileHavokInNode: typeof compileHavokInNode;
};

/** `processor` is the milliseconds that all the process's threads worked for. */
export type Turn = { laps: Lap[]; processor: number };
export type Ending = { marks: Marks; heapBytes: number };

let battle: { sim: Sim; marker: Marker; checkout: Checkout };

/** `folder` holds a checkout's bundle. Only this checkout's can have two `threads`. */
export type Contender = { name: string; folder: string; threads: number };

export async function start({ folder, threads, load }: Contender & { load: BattleSettings }): Promise<void> {
  const checkout: Checkout = await import(pathToFileURL(join(folder, "checkout.js")).href);
  const havok = await checkout.compileHavokInNode();
  const startThread = threads > 1 ? startThreadInNode : undefined;
  const sim = await checkout.Sim.create(checkout.battleOf(load), havok, undefined, undefined, startThread);
  battle = { sim, marker: new checkout.Marker(), checkout };
}

export function warmUp(ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) takeTurn(1);
  battle.marker = new battle.checkout.Marker();
}

export function takeTurn(ticks: number): Turn {
  const { sim, marker, checkout } = battle;
  const turn: Turn = { laps: [], processor: 0 };
  for (let tick = 0; tick < ticks; tick++) {
    const before = process.cpuUsage();
    turn.laps.push(checkout.timeTick(sim).lap);
    const { user, system } = process.cpuUsage(before);
    turn.processor += (user + system) / 1000;
    marker.observe(sim);
  }
  return turn;
}

export function end(): Ending {
  return { marks: battle.marker.marks, heapBytes: hostMemory().heap };
}
