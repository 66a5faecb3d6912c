import type { Scene } from "../../protocol/scene.ts";
import { isEnemy } from "../../protocol/scene.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { spotOf } from "../../sim/place.ts";
import type { TankSettings } from "../../sim/settings.ts";

/** As [x, z]. For an enemy that has no route, it is only the spot where it enters. */
type Route = [number, number][];

/** Enemies that enter together and drive alike. */
export type Convoy = { manner: string; count: number; waves: number[]; routes: Route[] };

/** Metres within which enemies enter together. */
const ABREAST = 50;

const between = ([x, z]: Route[number], [toX, toZ]: Route[number]): number => Math.hypot(toX - x, toZ - z);

const MANNERS: Record<string, string> = {
  patrol: "drive the same lap again and again",
  circle: "hold one long, steady curve",
  eight: "drive a figure of eight",
  slalom: "weave to a steady beat",
  "stop-go": "stop and start",
  wanderer: "wander at random",
  dodger: "swerve when they are fired at",
  skirmisher: "dart from one position to the next",
  recording: "follow a recorded drive",
};

/** Whether it is no longer, to within 1%, than the line between its ends. */
function isStraight(route: Route): boolean {
  const length = route.slice(1).reduce((sum, spot, before) => sum + between(route[before], spot), 0);
  return length <= 1.01 * between(route[0], route[route.length - 1]);
}

/** As in "carriers that drive straight on". */
function mannerOf({ driver, gunner, flying, exit }: TankSettings, route: Route): string {
  const who = flying ? "drones" : gunner ? "armed tanks" : exit || driver?.kind === "convoy" ? "carriers" : "targets";
  if (!driver) return `${who} that stand still`;
  const drivesOnce = driver.kind === "convoy" || (driver.kind === "patrol" && exit !== undefined);
  if (drivesOnce) return `${who} that ${isStraight(route) ? "drive straight on" : "follow a road with corners"}`;
  const stops = driver.kind === "patrol" && driver.pause > 0 ? ", stopping at each corner" : "";
  return `${who} that ${MANNERS[driver.kind] ?? "drive in a way of their own"}${stops}`;
}

/** The enemies that a mission will send, in the order of their first waves. */
export function convoysOf(scene: Scene, { tanks }: Scenario): Convoy[] {
  const convoys: Convoy[] = [];
  for (const [tank, settings] of [...tanks.entries()].sort(([, a], [, b]) => a.wave - b.wave)) {
    if (!isEnemy(scene, tank)) continue;
    const { x, z } = spotOf(settings.position);
    const hasRoute = scene.tanks[tank].route.length > 1;
    const route: Route = hasRoute ? scene.tanks[tank].route : [[x, z]];
    const manner = mannerOf(settings, route);
    const joins = (other: Convoy): boolean =>
      other.manner === manner && between(other.routes[0][0], route[0]) < ABREAST;
    const convoy = convoys.find(joins) ?? { manner, count: 0, waves: [], routes: [] };
    if (convoy.count++ === 0) convoys.push(convoy);
    if (!convoy.waves.includes(settings.wave)) convoy.waves.push(settings.wave);
    if (!convoy.routes.some((known) => String(known) === String(route))) convoy.routes.push(route);
  }
  return convoys;
}
