import { toRadians } from "../../math/scalar.ts";
import { box } from "../../math/shape.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { barrelLengthOf, pivotHeightOf, TANK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { TURRETS } from "./armament.ts";
import type { MeshBuilder } from "./mesh-builder.ts";
import { aceColours, drone, figure, plinth, radome } from "./specialists.ts";
import { hull, ram, runningGear } from "./tank.ts";

export type MeshFactory = () => MeshBuilder;

/** The models that a unit is put together from, and their scales. */
export type Assembly = {
  /** What stays level while the body rocks. */
  chassis: MeshFactory[];
  body: MeshFactory;
  bodyScale: Vec3;
  turret: MeshFactory | undefined;
  /** Of the turret and the barrel's girth; and of the barrel's length, which is 0 if it has none. */
  gunScale: number;
  barrelScale: number;
  /** Metres above the hull's centre. */
  pivotHeight: number;
  /** Radians: the middle of its gun's arc, or null if that is too wide for a casemate. */
  casemateYaw: number | null;
};

/** Degrees of traverse beyond which a gun looks like any turret. */
const WIDEST_CASEMATE = 200;

export function assemblyOf({ tanks, player }: Scene, tank: number): Assembly {
  const { team, size, flying, sentry, hauls, intercepts, spots, yawLimits, predictor, weapons, ace } = tanks[tank];
  const stretch = vec3(size.x / TANK.width, size.y / TANK.height, size.z / TANK.length);
  const isArmed = weapons.length > 0;
  // A standard tank with no gunner still carries a gun, as a target should look like the real thing.
  const isStandard =
    !flying && spots === 0 && [stretch.x, stretch.y, stretch.z].every((part) => Math.abs(part - 1) < 1e-3);
  const isUpright = size.y > 1.5 * Math.max(size.x, size.z);
  const body = flying ? drone : sentry ? plinth : isUpright ? figure : hull;
  // Teams differ in outline as well as colour.
  const tracks = team === (tanks[player]?.team ?? 0) ? [runningGear] : [runningGear, ram];
  if (ace) tracks.push(aceColours);
  const turret = intercepts ? radome : (TURRETS[hauls ? "cargo" : (predictor ?? "")] ?? TURRETS.standard);
  const hasTurret = isArmed || isStandard || (hauls && body === hull);
  const isCasemate = !flying && yawLimits !== null && yawLimits[1] - yawLimits[0] <= WIDEST_CASEMATE;
  const shape = box(size);
  return {
    chassis: body === hull ? tracks : [],
    body,
    bodyScale: body === drone || body === figure ? size : stretch,
    turret: hasTurret ? turret : undefined,
    gunScale: flying ? (0.6 * Math.min(size.x, size.z)) / TANK.width : Math.min(stretch.x, 1.4 * stretch.z),
    barrelScale: hauls ? 0 : barrelLengthOf(shape) / TANK.barrelLength,
    pivotHeight: pivotHeightOf(shape, flying),
    casemateYaw: isCasemate ? toRadians((yawLimits[0] + yawLimits[1]) / 2) : null,
  };
}
