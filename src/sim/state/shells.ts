import type { Solution } from "../../ballistics/shot.ts";
import type { Quat } from "../../math/quat.ts";
import { set, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { WeaponInfo } from "../../protocol/scene.ts";
import type { Weapon } from "../weapons/weapon.ts";

/** Offsets within a slot's row of `Shells.rows`. These are read on every tick, so they lie side by side. */
export const ShellRow = {
  /** x, y, z of its centre: after the latest step, and before it. */
  position: 0,
  previous: 3,
  /** Ticks flown. */
  age: 6,
  target: 7,
  shooter: 8,
  /** An index into `WEAPON_LOOKS`. */
  look: 9,
  /** 1 if air, damping or guidance acts on it, and 0 if only gravity does. */
  isSteered: 10,
  /** The age before which it cannot be passing its target. */
  passesFrom: 11,
  /** For one that is not steered, the planned arc as start + launch·t − (0, fall·t², 0), and the seconds that it holds for. */
  start: 12,
  launch: 15,
  fall: 18,
  plannedTime: 19,
  /** It can strike no scenery while it stays above the `floor`, until it has flown `reach` more metres. */
  floor: 20,
  reach: 21,
  /** Metres: no unit's centre is nearer. */
  room: 22,
} as const;
export const SHELL_ROW_STRIDE = 23;

/** The moment at which a shell came nearest its target: both in the hull's frame, and where that hull then stood. */
export type NearestPass = { gapSquared: number; shell: Vec3; hull: Vec3; centre: Vec3; rotation: Quat };

/** What is seldom read of a shell. */
export type Shell = {
  /** Its place among the run's shots. */
  readonly id: number;
  readonly slot: number;
  readonly shooter: number;
  readonly target: number;
  /** The shell that it was fired at, if any. Its `target` is then −1. */
  readonly prey?: Shell;
  readonly plan: Solution;
  readonly weapon: Weapon;
  readonly info: WeaponInfo;
  readonly damage: number;
  /** m/s², and 1/s. A planted bug makes these differ from the plan's. */
  readonly gravity: number;
  readonly damping: number;
  /** In double precision, where Havok has single: its velocity at the launch or, if it is steered, now. */
  readonly course: Vec3;
  /** What its barrel reached into, if anything. It ends there. */
  readonly blockedAtMuzzle?: "ground" | "obstacle";
  pass: NearestPass | undefined;
  /** Its centre and velocity at the end of its last tick, once its slot is given up. */
  last: { position: Vec3; velocity: Vec3 } | undefined;
};

/** The shells in the air. Each has a slot, which is also its body's. */
export type Shells = {
  /** By slot. The one place that says whether a shell is in the air is `isFlying`. */
  isFlying: Uint8Array;
  rows: Float32Array;
  /** A single-precision row could not count past 2²⁴. */
  ids: Float64Array;
  readonly records: Shell[];
  /** The slots in use, in launch order, and those that are free. */
  readonly flying: number[];
  readonly spare: number[];
  /** The slots whose velocity must be set before the next step. */
  readonly toGuide: number[];
  /** The shells that can burst in the air, in launch order. */
  readonly fused: Set<Shell>;
  /** The shells aimed at each unit whose driver has ever asked. */
  readonly aimedAt: Map<number, Set<Shell>>;
  nextId: number;
};

const FIRST_CAPACITY = 16;

export function createShells(): Shells {
  return {
    isFlying: new Uint8Array(FIRST_CAPACITY),
    rows: new Float32Array(FIRST_CAPACITY * SHELL_ROW_STRIDE),
    ids: new Float64Array(FIRST_CAPACITY),
    records: [],
    flying: [],
    spare: [],
    toGuide: [],
    fused: new Set(),
    aimedAt: new Map(),
    nextId: 0,
  };
}

/** A slot that is free, or else a new one. */
export function claimSlot(shells: Shells): number {
  const slot = shells.spare.pop() ?? shells.records.length;
  if (slot === shells.ids.length) {
    const { isFlying, rows, ids } = shells;
    shells.isFlying = new Uint8Array(2 * isFlying.length);
    shells.rows = new Float32Array(2 * rows.length);
    shells.ids = new Float64Array(2 * ids.length);
    shells.isFlying.set(isFlying);
    shells.rows.set(rows);
    shells.ids.set(ids);
  }
  return slot;
}

/** In launch order. */
export function flyingShells({ flying, records }: Shells): Shell[] {
  return flying.map((slot) => records[slot]);
}

/** Ticks flown. */
export function shellAge({ rows }: Shells, { slot }: Shell): number {
  return rows[slot * SHELL_ROW_STRIDE + ShellRow.age];
}

export function shellPosition({ rows }: Shells, { slot }: Shell, out: Vec3 = vec3()): Vec3 {
  const at = slot * SHELL_ROW_STRIDE + ShellRow.position;
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

/** Where it was before the latest step. */
export function shellPrevious({ rows }: Shells, { slot }: Shell, out: Vec3 = vec3()): Vec3 {
  const at = slot * SHELL_ROW_STRIDE + ShellRow.previous;
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

export function shellVelocity(shells: Shells, shell: Shell, out: Vec3 = vec3()): Vec3 {
  const { course, gravity, slot } = shell;
  const isSteered = shells.rows[slot * SHELL_ROW_STRIDE + ShellRow.isSteered] === 1;
  return set(out, course.x, course.y - (isSteered ? 0 : gravity * shellAge(shells, shell) * TICK), course.z);
}

/** The velocity along its path at this instant. In a vacuum, Havok's steps put that half a tick's fall beyond its own. */
export function shellTangent(shells: Shells, shell: Shell, air: { drag: number }, out: Vec3): Vec3 {
  shellVelocity(shells, shell, out);
  if (air.drag === 0 || shell.weapon.ignoresAir) out.y -= (shell.gravity * TICK) / 2;
  return out;
}

/** Takes the shells that have ended off the list of those in the air. */
export function dropEnded({ flying, isFlying }: Shells): void {
  let kept = 0;
  for (let place = 0; place < flying.length; place++) if (isFlying[flying[place]] === 1) flying[kept++] = flying[place];
  flying.length = kept;
}
