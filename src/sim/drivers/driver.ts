import * as z from "zod";
import { cos, sin } from "../../math/elementary.ts";
import type { Random } from "../../math/random.ts";
import { approach } from "../../math/scalar.ts";
import type { Vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Spot } from "../navigation/geometry.ts";
import type { Navigator } from "../navigation/navigator.ts";
import type { Place } from "../place.ts";
import type { RecordedMotion } from "../state/recorded-motion.ts";

/** A tank seen from above. The heading is in radians (0 is +z, π/2 is +x) and the speed in m/s along it. */
export type Pose = { x: number; z: number; heading: number; speed: number };

/** What a driver wants of the next tick. Traction decides how much of it happens. A flyer makes for the y of `height`. */
export type Controls = { heading: number; speed: number; height?: number };

/** Where a flyer should be now, and its velocity through the next tick. */
type FlightPath = { readonly position: Vec3; readonly velocity: Vec3 };

/**
 * What a driver means to do for some ticks after this one: add `turn` to its heading and `gain` to its speed in each.
 * That is done for it, and it is next asked when they are up, or as soon as anything disturbs the hull.
 * With a `pursuit`, that is driven instead, through any disturbance, until the hull is near its spot, or is held up.
 */
export type Manoeuvre = { ticks: number; turn: number; gain: number; pursuit?: Pursuit };

/** Driving at `cruise` m/s to a spot, so as to be down to `limit` m/s when `lead` metres short of it. It ends within `near` metres. */
export type Pursuit = { x: number; z: number; cruise: number; limit: number; lead: number; near: number };

/** A shell on its way to this tank: seconds since its launch and until it arrives, and where. */
export type Threat = { shell: number; age: number; arrivesIn: number; point: Vec3 };

/**
 * A shot at this tank as its crew would see it: where the gun stood, the seconds since it fired, and about how many the
 * shell needs. Nothing says which way it is going until it has arrived, when it is listed once more, with where it `ended`.
 */
export type Wave = { shell: number; from: Spot; age: number; flightTime: number; ended?: Spot };

/** What a driver can find out about the field. */
export type Surroundings = {
  /** Metres along the map's side. */
  mapSize: number;
  threats(): Threat[];
  /** Call this on every tick, or on none. */
  waves(): Wave[];
  nearestEnemy(): Spot | undefined;
  /** Finds routes round obstacles, and round tanks that stand still. */
  navigator: Navigator;
  /** Whether a low arc could pass between two spots. */
  hasView(from: Spot, to: Spot): boolean;
  /** The ground's rise for each metre along the heading. */
  gradeAhead(pose: Pose): number;
};

/** Only a flyer's start has a `height`. */
export type DriverContext = Surroundings & { start: Pose & Controls; random: Random };

export interface Driver {
  /** The tank starts with these, and the driver changes them as it steers. */
  readonly controls: Controls;
  /** With this, a flyer keeps to it, and the controls only turn its nose. */
  flightPath?: FlightPath;
  /** With this, the hull is carried along a recording, and the controls do nothing. */
  playback?: RecordedMotion;
  /** The line that it means to follow, for the overlay. A flyer's points that have no y are at its starting height. */
  route?(): Place[];
  /** Only a driver with somewhere to get to has this. */
  hasArrived?(): boolean;
  /** `elapsed` is the ticks since it was last called: 1, unless it gave a hold. */
  steer(pose: Pose, elapsed: number): Manoeuvre | undefined;
}

/** m/s², for pulling away and for braking. */
export const ACCELERATION = 4;

/** The speed one tick nearer to `goal`. */
export function throttle(speed: number, goal: number): number {
  return approach(speed, goal, ACCELERATION * TICK);
}

/** Moves a pose one tick as the controls ask, with no physics in the way. */
export function advance(pose: Pose, { heading, speed }: Controls): void {
  pose.x += sin(heading) * speed * TICK;
  pose.z += cos(heading) * speed * TICK;
  pose.heading = heading;
  pose.speed = speed;
}

export const cruisingSpeed = z.number().min(0).max(200).describe("m/s");
export const seconds = z.number().min(0).max(86_400).describe("Seconds");
