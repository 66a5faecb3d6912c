import { Digest } from "../math/digest.ts";
import type { SimEvent } from "./events.ts";
import type { Plan } from "./plan.ts";
import type { MissionStatus, PlayerStatus, SeatStatus } from "./status.ts";

/** Offsets within a tank's row of `Frame.tanks`. */
export const TankField = {
  /** x, y, z of the hull's centre. */
  position: 0,
  /** x, y, z, w of the hull's quaternion. */
  rotation: 3,
  /** Degrees on the hull: 0 is its +z, 90 its +x. It is not wrapped. */
  turretYaw: 7,
  /** Degrees above the hull's deck. */
  elevation: 8,
  /** 1 is whole, 0 a wreck, and −1 not on the field. */
  health: 9,
  /** m/s along the hull's +z. */
  speed: 10,
} as const;
export const TANK_STRIDE = 11;

/** Offsets within a shell's row of `Frame.shells`. Rows are in launch order. */
export const ShellField = {
  shooter: 0,
  position: 1,
  /** An index into `WEAPON_LOOKS`. */
  weapon: 4,
} as const;
export const SHELL_STRIDE = 5;

/** Totals since the run began. */
export type Tally = {
  shots: number;
  /** Direct, on the tank aimed at, while that was still alive. Also flak that burst beside its flyer, and a round that stopped a shell. */
  hits: number;
  /** Shots that ended anywhere else. */
  misses: number;
  /** Direct, on a living tank of the shooter's team. */
  friendlyHits: number;
  /** Stopped by ground or an obstacle within the first 90% of the planned flight. */
  blocked: number;
  /** Metres between the planned arc and the flown one, at equal times. */
  maxArcError: number;
};

/** The world after one tick, as it is shown to one seat. Frame 0 is the world before the first. */
export type Frame = {
  tick: number;
  tanks: Float32Array<ArrayBuffer>;
  shells: Float32Array<ArrayBuffer>;
  /** Each row's shell, rising. A single-precision row could not count past 2²⁴. */
  shellIds: Float64Array<ArrayBuffer>;
  /** The health of each of `Scene.sections`: 1 is whole and 0 has fallen. Frames share it until it changes. */
  sections: Float32Array<ArrayBuffer>;
  /** Rows of `DebrisField`. */
  debris: Float32Array<ArrayBuffer>;
  events: SimEvent[];
  /** One for each watched gunner that is alive and on the field. */
  plans: Plan[];
  tally: Tally;
  seats: SeatStatus[];
  /** These two are the only parts that differ from seat to seat. */
  player: PlayerStatus | null;
  mission: MissionStatus | null;
  /** The heading and the speed that commands have set, for a tank whose wheel they have taken. */
  steering?: [heading: number, speed: number];
  /** Set on the run's last frame: a digest of every launch, every hit and the final state. */
  hash: string | null;
};

/** A digest of every tank and shell, for a run that has no hash yet. It is the same for every seat. */
export function frameDigest({ tick, tanks, shells }: Frame): string {
  const digest = new Digest().add(tick);
  for (const value of [...tanks, ...shells]) digest.add(value + 0);
  return digest.toString();
}

/** How many gunners' plans a frame carries. Which they are decides no shot. */
export const WATCHED_GUNNERS = 16;

/** The tanks to watch: the first gunners of a scenario, and the one that is `followed` wherever it stands. */
export function watchedGunners(tanks: { gunner?: unknown }[], followed = -1): number[] {
  const first: number[] = [];
  for (let tank = 0; tank < tanks.length && first.length < WATCHED_GUNNERS; tank++)
    if (tanks[tank].gunner) first.push(tank);
  return first.includes(followed) || !tanks[followed]?.gunner ? first : [...first.slice(0, -1), followed];
}

/** What to transfer, not clone, when frames cross from the worker. */
export function frameBuffers(frames: Frame[]): ArrayBuffer[] {
  return frames.flatMap((frame) => [frame.tanks.buffer, frame.shells.buffer, frame.shellIds.buffer]);
}
