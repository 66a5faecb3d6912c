import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Crater } from "../terrain/craters.ts";
import type { Impact } from "./impact.ts";
import type { WeaponInfo } from "./scene.ts";
import type { ShotRecord } from "./shot-record.ts";

export type { Impact, Miss } from "./impact.ts";

export type Launch = {
  kind: "launch";
  /** The shell's number: its place among the run's shots. */
  shell: number;
  shooter: number;
  /** The tank aimed at; −1 if it was fired at a shell, or the player aimed at none. */
  target: number;
  weapon: WeaponInfo;
  /** False for the later shells of a burst. */
  opensBurst: boolean;
  /** The arc that the gunner planned. The shell is at its start on this tick. */
  shot: Solution;
};

/** Who did it, and with which shell; −1 for a ram, and for cover that fell and `crushed` it. */
type Blame = { tank: number; by: number; shell: number; crushed?: true };

export type Wreck = { kind: "wreck" } & Blame;
type Damage = { kind: "damage"; amount: number } & Blame;
type Crash = { kind: "crash"; point: Vec3 };
type Cratering = { kind: "crater" } & Crater;
/** One of `Scene.sections` gave way. */
type Collapse = { kind: "collapse"; section: number; by: number };
/** A player showed their team a spot. */
type Mark = { kind: "mark"; tank: number; x: number; z: number };
/** A player's tank is back at its start, and whole. */
type Respawn = { kind: "respawn"; tank: number };

export type SimEvent = Launch | Impact | Damage | Wreck | Crash | Cratering | Collapse | Mark | Respawn | ShotRecord;
