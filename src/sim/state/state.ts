import { Turrets } from "../../gunner/mount/turrets.ts";
import { Digest } from "../../math/digest.ts";
import { vec3 } from "../../math/vec3.ts";
import { type Command, NO_COMMAND, type StampedCommand } from "../../protocol/command.ts";
import type { SimEvent } from "../../protocol/events.ts";
import type { Tally } from "../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Obstacle } from "../../protocol/scene.ts";
import { heightAt, type Terrain } from "../../terrain/terrain.ts";
import type { Air } from "../air.ts";
import type { TankOrder } from "../gunnery/loadout.ts";
import { createTerrain } from "../landscape.ts";
import { SHELL_STEP } from "../physics/havok.ts";
import type { SimSettings } from "../settings.ts";
import { type Cover, createCover } from "./cover.ts";
import { createDrive, type DriveState } from "./drive.ts";
import { createMission, type MissionState } from "./mission.ts";
import { createShells, type Shells } from "./shells.ts";
import { createUnits, type Units } from "./units.ts";

/** All that the systems read and write. Havok's bodies, and what drivers and gunners remember, are kept beside it. */
export type SimState = {
  readonly settings: SimSettings;
  readonly air: Air;
  readonly terrain: Terrain;
  readonly obstacles: Obstacle[];
  readonly cover: Cover;
  /** The last tick on which a gun may fire. */
  readonly lastFiringTick: number;
  /** The players' units, by seat. */
  readonly players: number[];

  tick: number;
  /** The commands in force, by seat, and those for ticks to come, soonest first. */
  readonly commands: Command[];
  readonly queued: StampedCommand[];
  /** The tank whose wheel a command has taken. */
  takenOver?: number;
  readonly units: Units;
  /** The units that have yet to enter, in the order of their turns. */
  waiting: number[];
  readonly drive: DriveState;
  readonly turrets: Turrets;
  /** Shots that are ordered, and have not yet left the barrel. */
  orders: TankOrder[];
  readonly shells: Shells;
  readonly mission: MissionState | undefined;

  /** What has happened in this tick. */
  events: SimEvent[];
  readonly tally: Tally;
  /** By unit. */
  readonly shots: Int32Array;
  readonly hits: Int32Array;
  /** Of every launch and every impact so far. */
  readonly digest: Digest;
  /** Set once firing has stopped and the last shell has landed. */
  hash: string | null;
};

export function createState(settings: SimSettings): SimState {
  const { world, tanks, seed, duration, mission } = settings;
  const terrain = createTerrain(world.terrain, seed, world.craters, world.waters);
  const units = createUnits(tanks, terrain.size);
  const players = [...tanks.keys()].filter((unit) => tanks[unit].player);
  const obstacles = world.obstacles.map(({ center: [x, y, z], size, grounded, ...kind }) => ({
    center: vec3(x, grounded ? y + heightAt(terrain, x, z) : y, z),
    size: vec3(...size),
    ...kind,
  }));
  return {
    settings,
    air: { gravity: world.gravity, drag: world.drag ?? 0, wind: vec3(...world.wind), integratorStep: SHELL_STEP },
    terrain,
    obstacles,
    cover: createCover(obstacles, world.waters, terrain.size),
    lastFiringTick: Math.round(duration * TICKS_PER_SECOND),
    players,
    tick: 0,
    // A run with no player has a seat too, for taking a tank's wheel.
    commands: Array.from({ length: players.length || 1 }, () => NO_COMMAND),
    queued: [],
    units,
    waiting: [...units.order],
    drive: createDrive(units.count),
    turrets: new Turrets(units.count),
    orders: [],
    shells: createShells(),
    mission: mission && players.length > 0 ? createMission(mission, units, players) : undefined,
    events: [],
    tally: { shots: 0, hits: 0, misses: 0, friendlyHits: 0, blocked: 0, maxArcError: 0 },
    shots: new Int32Array(units.count),
    hits: new Int32Array(units.count),
    digest: new Digest(),
    hash: null,
  };
}
