import { InputError } from "../../../../io/error.ts";
import { clamp } from "../../../../math/scalar.ts";
import type { Change, SettingPath } from "../../../../scenario/change.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import type { Spot } from "../../../../sim/navigation/geometry.ts";
import { type Place, placeAt, spotOf } from "../../../../sim/place.ts";
import { addingEnemy, addingPlayer, type EnemyPreset } from "../mission/edits.ts";

/** Something in a scene that can be selected, dragged and deleted. A waypoint's `index` is that of its tank. */
export type SceneItem =
  { kind: "tank" | "obstacle"; index: number } | { kind: "waypoint"; index: number; waypoint: number };

export const TOOLS = ["gunner", "target", "waypoint", "obstacle"] as const;
/** The last two are offered under Mission. */
export type Tool = (typeof TOOLS)[number] | "player" | "enemy";
/** What the enemy tool adds. */
export type NextEnemy = { kind: EnemyPreset; wave: number };

type Point = [number, number];

/** Dragged things land on whole metres, which keeps a file readable. */
function onMap({ world }: Scenario, x: number, z: number): Point {
  const edge = Math.floor(world.terrain.size / 2);
  return [clamp(Math.round(x), -edge, edge) + 0, clamp(Math.round(z), -edge, edge) + 0];
}

export function waypointsOf({ tanks }: Scenario, tank: number): Place[] {
  const driver = tanks[tank]?.driver;
  return driver && "waypoints" in driver ? driver.waypoints : [];
}

const routePath = (tank: number): SettingPath => ["tanks", tank, "driver", "waypoints"];

/** A tank takes its route or its recording with it. */
export function moving(scenario: Scenario, piece: SceneItem, by: Spot): Change[] {
  const { index } = piece;
  const shifted = (place: Place): Place => {
    const { x, z } = spotOf(place);
    return placeAt(spotOf(onMap(scenario, x + by.x, z + by.z)), place);
  };
  const waypoints = waypointsOf(scenario, index);
  if (piece.kind === "waypoint") return [[[...routePath(index), piece.waypoint], shifted(waypoints[piece.waypoint])]];
  if (piece.kind === "obstacle") {
    const [x, y, z] = scenario.world.obstacles[index].center;
    const [toX, toZ] = shifted([x, z]);
    return [
      [
        ["world", "obstacles", index, "center"],
        [toX, y, toZ],
      ],
    ];
  }
  const { position: from, driver } = scenario.tanks[index];
  const position: Change = [["tanks", index, "position"], shifted(from)];
  if (driver?.kind === "recording") {
    const [right, ahead] = [Math.round(by.x), Math.round(by.z)];
    const plus = (metres: number, more: number): number => Number((metres + more).toPrecision(12));
    const samples = driver.samples.map(([time, x, y, z]) => [time, plus(x, right), y, plus(z, ahead)]);
    return [position, [["tanks", index, "driver", "samples"], samples]];
  }
  return waypoints.length > 0 ? [position, [routePath(index), waypoints.map(shifted)]] : [position];
}

export function removing(scenario: Scenario, piece: SceneItem): Change {
  if (piece.kind === "tank" && scenario.mission && scenario.tanks[piece.index].player)
    throw new InputError(
      'A mission needs its player. To do without both, press "Make it a plain scene" under Mission.',
    );
  if (piece.kind !== "waypoint")
    return [piece.kind === "tank" ? ["tanks", piece.index] : ["world", "obstacles", piece.index], undefined];
  const isLast = waypointsOf(scenario, piece.index).length === 1;
  return [isLast ? ["tanks", piece.index, "driver"] : [...routePath(piece.index), piece.waypoint], undefined];
}

/** A waypoint goes to the selected tank: after the selected waypoint, or else at the end of its route. */
export function adding(
  scenario: Scenario,
  tool: Tool,
  spot: Spot,
  selected?: SceneItem,
  enemy: NextEnemy = { kind: "tank", wave: 1 },
): { change: Change; piece: SceneItem } {
  const { tanks, world } = scenario;
  const position = onMap(scenario, spot.x, spot.z);
  if (tool === "obstacle") {
    const index = world.obstacles.length;
    const obstacle = { center: [position[0], 3, position[1]], size: [4, 8, 16], grounded: true };
    return { change: [["world", "obstacles", index], obstacle], piece: { kind: "obstacle", index } };
  }
  const newTank: SceneItem = { kind: "tank", index: tanks.length };
  if (tool === "player") return { change: addingPlayer(scenario, spotOf(position)), piece: newTank };
  if (tool === "enemy")
    return { change: addingEnemy(scenario, enemy.kind, enemy.wave, spotOf(position)), piece: newTank };
  if (tool === "waypoint") {
    if (!selected || selected.kind === "obstacle") throw new InputError("Select the tank that the waypoint is for.");
    const { index } = selected;
    if (tanks[index].player)
      throw new InputError("The player steers for themselves. Select another tank for the waypoint.");
    const route = waypointsOf(scenario, index);
    const { position: start, driver: old } = tanks[index];
    const before = selected.kind === "waypoint" ? route[selected.waypoint] : route.at(-1);
    const next = placeAt(spotOf(position), before ?? start);
    if (route.length === 0) {
      const driver = {
        kind: "patrol",
        waypoints: [start, next],
        speed: old && "speed" in old ? old.speed : undefined,
      };
      return { change: [["tanks", index, "driver"], driver], piece: { kind: "waypoint", index, waypoint: 1 } };
    }
    const waypoint = selected.kind === "waypoint" ? selected.waypoint + 1 : route.length;
    const change: Change = [routePath(index), route.toSpliced(waypoint, 0, next)];
    return { change, piece: { kind: "waypoint", index, waypoint } };
  }
  const gunnersTeam = (tanks.find(({ player }) => player) ?? tanks.find(({ gunner }) => gunner))?.team ?? "blue";
  const otherTeam = tanks.find(({ team }) => team !== gunnersTeam)?.team ?? (gunnersTeam === "red" ? "blue" : "red");
  const tank =
    tool === "gunner"
      ? { team: gunnersTeam, position, gunner: {} }
      : { team: otherTeam, position, invulnerable: !scenario.mission };
  return { change: [["tanks", tanks.length], tank], piece: newTank };
}
