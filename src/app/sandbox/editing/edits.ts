import { clamp } from "../../../math/scalar.ts";
import type { Change, SettingPath } from "../../../scenario/change.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { Spot } from "../../../sim/navigation/geometry.ts";
import { type Place, placeAt, spotOf } from "../../../sim/place.ts";

/** Something in a scene that can be selected, dragged and deleted. A waypoint's `index` is that of its tank. */
export type Piece =
  { kind: "tank" | "obstacle"; index: number } | { kind: "waypoint"; index: number; waypoint: number };

export const TOOLS = ["gunner", "target", "waypoint", "obstacle"] as const;
export type Tool = (typeof TOOLS)[number];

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

/** A tank takes its route with it. */
export function moving(scenario: Scenario, piece: Piece, by: Spot): Change[] {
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
  const position: Change = [["tanks", index, "position"], shifted(scenario.tanks[index].position)];
  return waypoints.length > 0 ? [position, [routePath(index), waypoints.map(shifted)]] : [position];
}

export function removing(scenario: Scenario, piece: Piece): Change {
  if (piece.kind !== "waypoint")
    return [piece.kind === "tank" ? ["tanks", piece.index] : ["world", "obstacles", piece.index], undefined];
  const isLast = waypointsOf(scenario, piece.index).length === 1;
  return [isLast ? ["tanks", piece.index, "driver"] : [...routePath(piece.index), piece.waypoint], undefined];
}

/** A waypoint goes to the selected tank: after the selected waypoint, or else at the end of its route. */
export function adding(scenario: Scenario, tool: Tool, spot: Spot, selected?: Piece): { change: Change; piece: Piece } {
  const { tanks, world } = scenario;
  const position = onMap(scenario, spot.x, spot.z);
  if (tool === "obstacle") {
    const index = world.obstacles.length;
    const obstacle = { center: [position[0], 3, position[1]], size: [4, 8, 16], grounded: true };
    return { change: [["world", "obstacles", index], obstacle], piece: { kind: "obstacle", index } };
  }
  if (tool === "waypoint" && selected) {
    const { index } = selected;
    const route = waypointsOf(scenario, index);
    const { position: start, driver: old } = tanks[index];
    const next = placeAt(spotOf(position), start);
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
  const gunnersTeam = tanks.find(({ gunner }) => gunner)?.team ?? "blue";
  const otherTeam = tanks.find(({ team }) => team !== gunnersTeam)?.team ?? (gunnersTeam === "red" ? "blue" : "red");
  const tank =
    tool === "gunner" ? { team: gunnersTeam, position, gunner: {} } : { team: otherTeam, position, invulnerable: true };
  return { change: [["tanks", tanks.length], tank], piece: { kind: "tank", index: tanks.length } };
}
