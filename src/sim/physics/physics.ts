import type { SimState } from "../state/state.ts";
import { DebrisBodies } from "./debris-bodies.ts";
import { type Havok, havokUsage, instantiateHavok } from "./havok.ts";
import { HullBodies, type Hulls, hullLayoutOf } from "./hull-bodies.ts";
import { HullProbes } from "./probe.ts";
import { SceneryBodies } from "./scenery.ts";
import { type Projectiles, ShellBodies } from "./shell-bodies.ts";
import { createChannel, type StartThread } from "./thread/channel.ts";
import { HavokThread } from "./thread/havok-thread.ts";
import { RemoteHulls, RemoteShells } from "./thread/remote-bodies.ts";

/** One run's Havok worlds: two that move, which may be in a `thread` of their own, and those that shells are cast against. */
export type Physics = {
  readonly havok: Havok;
  readonly thread: HavokThread | undefined;
  readonly hulls: Hulls;
  readonly shells: Projectiles;
  readonly scenery: SceneryBodies;
  readonly debris: DebrisBodies;
  readonly hullProbes: HullProbes;
};

export async function createPhysics(
  compiled: WebAssembly.Module,
  state: SimState,
  startThread?: StartThread,
): Promise<Physics> {
  const { units, terrain, cover, settings } = state;
  const { gravity } = settings.world;
  const havok = await instantiateHavok(compiled);
  const layout = hullLayoutOf(state);
  const channel = startThread && createChannel(units.count);
  if (channel) await startThread({ havok: compiled, layout, gravity, channel });
  const thread = channel && new HavokThread(channel);
  const hulls = thread ? new RemoteHulls(thread, layout.ranks) : new HullBodies(havok, layout);
  const shells = thread ? new RemoteShells(thread) : new ShellBodies(havok, gravity);
  const scenery = new SceneryBodies(havok, terrain, cover);
  const debris = new DebrisBodies(scenery.world, units);
  return { havok, thread, hulls, shells, scenery, debris, hullProbes: new HullProbes(havok) };
}

/** Havok's heaps, in both threads. */
export function havokBytes({ havok, thread }: Physics): number {
  return havokUsage(havok).heapBytes + (thread?.heapBytes ?? 0);
}
