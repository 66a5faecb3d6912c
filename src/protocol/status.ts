import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Upgrade } from "./upgrades.ts";

type WeaponStatus = {
  /** 0 just after a shot, 1 when loaded. */
  loaded: number;
  /** Null where there is no limit. */
  ammo: number | null;
};

/** What the player's sight shows. */
export type Sight = {
  /** The shot at the spot picked, or as near to it as the weapon reaches. */
  shot: Solution | null;
  fault: "blocked" | "out-of-range" | "too-close" | "no-lock" | null;
  /** Whether the trigger does nothing: a missile is not spent without a lock, or into cover. */
  holdsFire: boolean;
  blockedAt: Vec3 | null;
  /**
   * Where that shot bursts if it meets no unit: on the ground or cover, or in the air for flak. Null if it flies off the
   * map. It leaves out a wind that the gun does not correct for.
   */
  burstAt: Vec3 | null;
  /** Whether the shot is aimed at a point in the air, on a flyer's path. */
  isAloft: boolean;
  /** Where a shell would be at the end of that flight, fired as the gun points now. */
  pointsAt: Vec3 | null;
  /** The enemy whose path is nearest the pointer, or −1, and whether the range has snapped to that path. */
  target: number;
  snapped: boolean;
  path: Vec3[];
  /** Where to aim to hit that enemy if it keeps to its path. */
  lead: Vec3 | null;
};

export type PlayerStatus = {
  weapon: number;
  weapons: WeaponStatus[];
  sight: Sight;
  /** The other sides' tanks and wrecks that the player's side cannot see. Empty in clear air. */
  hidden: number[];
};

/** What everyone can see of a seat. */
export type SeatStatus = { weapon: number; isBot: boolean };

export const DEFEATS = {
  wrecked: "You were knocked out",
  "ward-lost": "The convoy was destroyed",
  escaped: "Too many got through",
  "time-up": "Time ran out",
  outscored: "You lost the duel",
} as const;

export type DuelStatus = {
  /** Rounds won, by team. */
  wins: readonly number[];
  /** The team that took the round that has just ended, or −1 for a draw. Null while one is fought. */
  roundWinner: number | null;
};

export type MissionStatus = {
  /** Null while it is being fought. */
  outcome: "won" | keyof typeof DEFEATS | null;
  /** Seconds until the outcome, or so far. */
  time: number;
  /** From 1. In a duel, it is the round. */
  wave: number;
  /** Seconds since this wave's first tanks were due. */
  waveTime: number;
  enemiesLeft: number;
  destroyed: number;
  escaped: number;
  /** The player's shots that have landed, and those that hurt an enemy. A burst counts as one. */
  shots: number;
  hits: number;
  score: number;
  /** The player's, upgrades included. */
  fullHealth: number;
  /** The upgrades that the player may now choose one of, and those taken so far. */
  offer: readonly Upgrade[];
  upgrades: readonly Upgrade[];
  duel?: DuelStatus;
};
