import { Grid } from "../../math/grid.ts";
import { box, type Shape } from "../../math/shape.ts";
import { vec3 } from "../../math/vec3.ts";
import { HULL, TANK } from "../../protocol/rules.ts";
import { type Identities, identifyTanks } from "../identity.ts";
import type { TankSettings } from "../settings.ts";
import type { RecordedMotion } from "./recorded-motion.ts";

export const UnitStatus = { waiting: 0, alive: 1, wrecked: 2, gone: 3 } as const;

/** Offsets within a unit's row of motion. Havok has no more than single precision. */
export const Motion = {
  /** x, y, z of its centre. */
  position: 0,
  /** x, y, z, w of its quaternion. */
  rotation: 3,
  /** x, y, z, in m/s. */
  velocity: 7,
  /** The unit x and z of its heading. */
  forward: 10,
} as const;
export const MOTION_STRIDE = 12;

const CELL_METRES = 24;

/** Every unit of a run, as columns. A unit is its index in the scenario. */
export type Units = Identities & {
  readonly count: number;
  readonly settings: readonly TankSettings[];
  readonly teamNames: string[];
  /** Indices into `teamNames`. */
  readonly teams: Int32Array;
  /** The one place that says whether a unit is on the field, and alive. */
  readonly status: Uint8Array;
  readonly health: Float64Array;
  readonly fullHealth: Float64Array;
  /** 1 if it takes hits but no damage or knock-back. */
  readonly invulnerable: Uint8Array;
  /** Units of one size share a shape. */
  readonly shapes: readonly Shape[];
  /** 1 if it rides on the ground, and 0 if it flies. A flyer's wreck is grounded once it has come down. */
  readonly grounded: Uint8Array;
  readonly areAllGrounded: boolean;
  /** The units on the field that are playing a recording. */
  readonly playbacks: Map<number, RecordedMotion>;
  /** Whether any ever does. A crowd of plain tanks is spared the look-up. */
  readonly hasRecordings: boolean;
  /** Metres. */
  readonly largestRadius: number;

  /** Rows of motion: after the latest step, and before it. */
  now: Float32Array;
  before: Float32Array;
  /** m/s by which the latest step changed each one's level velocity. */
  readonly velocityChanges: Float64Array;
  /** m/s and metres: in the latest step no unit was faster, or reached higher. */
  topSpeed: number;
  top: number;
  /** Metres: none went further in it. */
  longestMove: number;
  /** Where the units were when it was last built, and the metres that any can have moved since. */
  readonly grid: Grid;
  readonly mapSize: number;
  gridDrift: number;
};

export function createUnits(settings: readonly TankSettings[], mapSize: number): Units {
  const count = settings.length;
  const identities = identifyTanks(settings);
  const teamNames = [...new Set(settings.map(({ team }) => team))];
  const teamNumbers = new Map(teamNames.map((name, number) => [name, number]));
  const shapesBySize = new Map([[[TANK.width, TANK.height, TANK.length].join(), HULL]]);
  const shapes = settings.map(({ size }) => {
    const key = size.join();
    const shape = shapesBySize.get(key) ?? box(vec3(...size));
    shapesBySize.set(key, shape);
    return shape;
  });
  return {
    ...identities,
    count,
    settings,
    teamNames,
    teams: Int32Array.from(settings, ({ team }) => teamNumbers.get(team) ?? 0),
    status: new Uint8Array(count),
    health: Float64Array.from(settings, ({ health }) => health),
    fullHealth: Float64Array.from(settings, ({ health }) => health),
    invulnerable: Uint8Array.from(settings, ({ invulnerable }) => Number(invulnerable)),
    shapes,
    grounded: Uint8Array.from(settings, ({ flying }) => Number(!flying)),
    areAllGrounded: settings.every(({ flying }) => !flying),
    playbacks: new Map(),
    hasRecordings: settings.some(({ driver }) => driver?.kind === "recording"),
    largestRadius: shapes.reduce((largest, { radius }) => Math.max(largest, radius), 0),
    now: new Float32Array(count * MOTION_STRIDE),
    before: new Float32Array(count * MOTION_STRIDE),
    velocityChanges: new Float64Array(count),
    topSpeed: 0,
    top: -Infinity,
    longestMove: 0,
    grid: new Grid(),
    mapSize,
    gridDrift: 0,
  };
}

export function isAlive({ status }: Units, unit: number): boolean {
  return status[unit] === UnitStatus.alive;
}

/** Whether it is on the field, if only as a wreck. */
export function isPresent({ status }: Units, unit: number): boolean {
  return status[unit] === UnitStatus.alive || status[unit] === UnitStatus.wrecked;
}

/** Fills `found` with every unit on the field within `reach` of a point along x and z, and some a little further. */
export function unitsNear({ grid, gridDrift }: Units, x: number, z: number, reach: number, found: number[]): number[] {
  const count = grid.search(x, z, reach + gridDrift);
  for (let index = 0; index < count; index++) found[index] = grid.found[index];
  if (found.length !== count) found.length = count;
  return found;
}

export function rebuildGrid(units: Units): void {
  const present = units.order.filter((unit) => isPresent(units, unit));
  units.grid.rebuild(units.now, MOTION_STRIDE, present, present.length, CELL_METRES, units.mapSize);
  units.gridDrift = 0;
}
