import type { Scene } from "../../../protocol/scene.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { spotOf } from "../../../sim/place.ts";
import type { TankSettings } from "../../../sim/settings.ts";
import { isEnemy } from "../cues.ts";
import { nameOf } from "../wording.ts";

/** Enemies of one name that come the same way. `route` is only where they enter if they have none. */
export type Convoy = { name: string; manner: string; count: number; waves: number[]; route: [number, number][] };

const MANNERS: Record<string, string> = {
  convoy: "Follows its road once",
  patrol: "Drives the same lap again and again",
  circle: "Goes round in a steady circle",
  eight: "Drives a figure of eight",
  slalom: "Weaves from side to side in a steady rhythm",
  "stop-go": "Stops and starts",
  wanderer: "Wanders at random",
  dodger: "Swerves when it is fired at",
  skirmisher: "Darts from one firing position to the next",
  recording: "Follows a recorded drive",
};

function mannerOf({ driver }: TankSettings): string {
  if (!driver) return "Stands still";
  const manner = MANNERS[driver.kind] ?? "Drives in a way of its own";
  const stops = driver.kind === "patrol" && driver.pause > 0 ? ", and stops at each corner" : "";
  return manner + stops;
}

/** The enemies that a mission will send, in the order of their first waves. */
export function convoysOf(scene: Scene, { tanks }: Scenario): Convoy[] {
  const convoys = new Map<string, Convoy>();
  for (const [tank, settings] of [...tanks.entries()].sort(([, a], [, b]) => a.wave - b.wave)) {
    if (!isEnemy(scene, tank)) continue;
    const { position, wave } = settings;
    const { route } = scene.tanks[tank];
    const [name, manner] = [nameOf(scene.tanks[tank]), mannerOf(settings)];
    const { x, z } = spotOf(position);
    const start: [number, number] = [x, z];
    // Those that join one road from different spots are one convoy.
    const key = String([name, manner, route.length > 1 ? route.slice(1) : start]);
    const convoy = convoys.get(key) ?? { name, manner, count: 0, waves: [], route: route.length > 1 ? route : [start] };
    convoy.count++;
    if (!convoy.waves.includes(wave)) convoy.waves.push(wave);
    convoys.set(key, convoy);
  }
  return [...convoys.values()];
}
