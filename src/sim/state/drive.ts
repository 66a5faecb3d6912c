import { set, type Vec3 } from "../../math/vec3.ts";

/** Offsets within a unit's row of `Drive.rows`. */
export const DriveField = {
  /** The controls: the heading in radians and the speed in m/s that the driver wants. */
  heading: 0,
  speed: 1,
  /** What its manoeuvre adds to each of them in a tick. */
  turn: 2,
  gain: 3,
  /** The unit x and z of that heading. */
  way: 4,
  /** x, y, z of the velocity and the spin that Havok has for the hull, in m/s and radians a second. */
  velocity: 6,
  spin: 9,
} as const;
export const DRIVE_STRIDE = 12;

/** Offsets within a unit's row of `Drive.pursuits`: a `Pursuit`, and the ticks of it that are left. */
export const PursuitField = { x: 0, z: 1, cruise: 2, limit: 3, lead: 4, near: 5, ticks: 6 } as const;
export const PURSUIT_STRIDE = 7;

/** Bits of `Drive.unsent`. */
export const Unsent = { velocity: 1, spin: 2 } as const;

/** What moves a hull. */
export const Propulsion = { tracks: 0, rotors: 1, recording: 2 } as const;

/** What each unit's driver wants, and what its tracks and springs make of that. */
export type DriveState = {
  readonly rows: Float64Array;
  readonly pursuits: Float64Array;
  readonly propulsion: Uint8Array;
  /** For a flyer: the y that it was last asked to fly at, and the least that clears what lies ahead. */
  readonly heights: Float64Array;
  readonly floors: Float64Array;
  /** Ticks of the driver's manoeuvre that are left, and that have gone. With none left, the driver is asked again. */
  readonly ticksLeft: Int32Array;
  readonly ticksGone: Int32Array;
  /** 1 if that manoeuvre neither turns nor changes speed. */
  readonly holdsCourse: Uint8Array;
  /** 1 if the controls have changed since the hull was last driven, or it has yet to meet them. */
  readonly isBusy: Uint8Array;
  /** 1 if its tracks bit when its springs were last worked. */
  readonly hasTraction: Uint8Array;
  /** 1 while driving a hull would change nothing: it is cruising or standing on level ground, with its springs at rest. */
  readonly isSettled: Uint8Array;
  /** 1 while it holds its course over gentle ground, so that its springs can be worked less often. */
  readonly isCruising: Uint8Array;
  /** Ticks by which its springs' turn is offset. */
  readonly beats: Uint8Array;
  /** What has changed in a row, and is yet to be told to Havok. */
  readonly unsent: Uint8Array;
  /** The hulls that something pushed in the latest step, and the velocity that each went into it with. */
  readonly pushed: Map<number, Vec3>;
  /** The level velocity, in m/s, that hits have given some units since they were last driven. */
  readonly knocks: Map<number, Vec3>;
};

export function createDrive(count: number): DriveState {
  const rows = new Float64Array(count * DRIVE_STRIDE);
  // A heading of 0 is along z.
  for (let at = DriveField.way + 1; at < rows.length; at += DRIVE_STRIDE) rows[at] = 1;
  return {
    rows,
    pursuits: new Float64Array(count * PURSUIT_STRIDE),
    propulsion: new Uint8Array(count),
    heights: new Float64Array(count),
    floors: new Float64Array(count).fill(-Infinity),
    ticksLeft: new Int32Array(count),
    ticksGone: new Int32Array(count),
    holdsCourse: new Uint8Array(count),
    isBusy: new Uint8Array(count),
    hasTraction: new Uint8Array(count).fill(1),
    isSettled: new Uint8Array(count),
    isCruising: new Uint8Array(count),
    beats: new Uint8Array(count),
    unsent: new Uint8Array(count),
    pushed: new Map(),
    knocks: new Map(),
  };
}

/** `field` is the velocity or the spin. */
export function readDrive({ rows }: DriveState, unit: number, field: number, out: Vec3): Vec3 {
  const at = unit * DRIVE_STRIDE + field;
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

export function writeDrive({ rows }: DriveState, unit: number, field: number, { x, y, z }: Vec3): void {
  const at = unit * DRIVE_STRIDE + field;
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}
