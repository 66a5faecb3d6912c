import type { MountLimits } from "../ballistics/mount/limits.ts";
import type { Integration, SolverName } from "../ballistics/options.ts";
import type { Vec3 } from "../math/vec3.ts";

/** Each is on unless it is set to false. */
export type Checks = {
  /** Hold fire when the barrel is against cover. */
  barrel: boolean;
  /** Hold fire when ground, cover or a wreck blocks the arc. */
  scenery: boolean;
  /** Hold fire when an ally will be in the way. Switching it off also switches off `scatter` and `overshoot`. */
  allies: boolean;
  /** Hold fire until the turret is on its aim. */
  laid: boolean;
  /** Hold fire when dispersion could carry a shell into an ally. */
  scatter: boolean;
  /** Hold fire when a miss is likely, and would fly on into an ally. */
  overshoot: boolean;
  /** Hold fire when the blast would reach an ally or the gun itself. */
  splash: boolean;
  /** Leave a target that the team's shells in the air are likely to destroy. */
  overkill: boolean;
  /** Aim at another part of the target when its centre cannot be hit. */
  aimPoint: boolean;
  /** Change targets at most once between shots, and do not react afresh to one just left. */
  commitment: boolean;
  /** Meet a target that outruns the turret where it will come, and fire as it crosses the barrel. */
  ambush: boolean;
  /** Do not take a knock-back for a course. */
  knockBack: boolean;
  /** Keep forecasts within the bounds of the field. */
  bounds: boolean;
};

export const ALL_CHECKS: Readonly<Checks> = {
  barrel: true,
  scenery: true,
  allies: true,
  laid: true,
  scatter: true,
  overshoot: true,
  splash: true,
  overkill: true,
  aimPoint: true,
  commitment: true,
  ambush: true,
  knockBack: true,
  bounds: true,
};

export const PRIORITY_NAMES = ["nearest", "weakest", "strongest", "crowded"] as const;
export type PriorityName = (typeof PRIORITY_NAMES)[number];

/** How a gunner fights. */
export type Tactics = MountLimits & {
  /** "auto" takes the low arc if it is clear, and otherwise the high one. */
  arc: "low" | "high" | "auto";
  /** Seconds between bursts. */
  reload: number;
  /** Shells fired in quick succession before each reload. */
  burst: number;
  /** Seconds between a burst's shells. */
  burstInterval: number;
  /** Seconds from the decision to fire until the shell leaves. It overlaps the end of a reload. */
  windUp: number;
  /** Shells in all. */
  ammo?: number;
  /** Degrees a second, in yaw and in elevation. */
  turnRate: number;
  /** Degrees a second in elevation, if that differs. */
  elevationRate?: number;
  /** Offsets in the barrel's frame (x right, y up, z forward), fired in turn. Each converges on the aim. */
  muzzles?: readonly Vec3[];
  /** Whether it fights in a plane, which no shell may leave. */
  isFlat?: boolean;
  /** Metres from the pivot to a target's centre. */
  minRange: number;
  maxRange?: number;
  /** Seconds: the longest flight. */
  maxTime: number;
  /** Health that a direct hit takes. With it, no more is fired at a target than its `health` needs. */
  damage: number;
  /** Metres from a shell's burst within which it does harm. */
  splashRadius: number;
  /** Metres. */
  shellRadius: number;
  /** Degrees: the standard deviation of each shot's scatter, up and sideways. */
  dispersion: number;
  /** Seconds from taking a target to the first shot at it. */
  reaction: number;
  /** Metres by which the first shot at a target is aimed off, and the fraction of that left after each shot. */
  rangingError: number;
  rangingKept: number;
  /** 0 to 1: it holds fire while the chance of a direct hit is below this. */
  minHitChance?: number;
  /** 0 to 1: it misses narrowly on purpose, so as to hit with no more than this fraction of its shells. */
  maxHitRate?: number;
  /** Whether its shell covers outcomes that the team's shells in the air do not. By default, if one hit is enough. */
  coveringFire?: boolean;
  /** Of the enemies that it can hit, it takes the highest. Without one, it takes the soonest hit. */
  priority?: PriorityName | ((unit: number) => number);
  checks: Checks;
};

/** What the solver is told, apart from the gun's place and the target. */
export type Ballistics = Partial<Integration> & {
  solver: SolverName;
  speed: number;
  time: number;
  maxApex: number;
  gravity: number | Vec3;
  barrelLength: number;
  drag?: number;
  wind?: Vec3;
  thrust?: number;
  minHeight?: number;
};

/** The defaults of `createGunner` and of a scenario's gunner. They are part of the scenario format. */
export const DEFAULTS = {
  predictor: "linear",
  arc: "low",
  maxApex: 20,
  reload: 2,
  readyAfter: 0,
  burst: 1,
  burstInterval: 7 / 60,
  windUp: 0,
  gravityFactor: 1,
  turnRate: 90,
  minRange: 0,
  dispersion: 0,
  reaction: 0,
  rangingError: 0,
  rangingKept: 0.5,
  minHitChance: 0,
  sensorNoise: 0,
  sensorDelay: 0,
} as const;
