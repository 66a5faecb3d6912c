import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { Crater } from "../terrain/craters.ts";
import type { WeaponInfo } from "./scene.ts";
import type { ShotRecord } from "./shot-record.ts";

export type Launch = {
  kind: "launch";
  /** The shell's number: its place among the run's shots. */
  shell: number;
  shooter: number;
  /** The tank aimed at; −1 if the player aimed at none. */
  target: number;
  weapon: WeaponInfo;
  /** False for the later shells of a burst. */
  opensBurst: boolean;
  /** The arc that the gunner planned. The shell is at its start on this tick. */
  shot: Solution;
};

/** How near a shell came to the tank that it was aimed at. */
export type Miss = {
  /** Metres between the shell's surface and the hull. */
  distance: number;
  /** The shell's centre and the hull's nearest point, at that moment. */
  shell: Vec3;
  hull: Vec3;
};

export type Impact = {
  kind: "impact";
  shell: number;
  shooter: number;
  target: number;
  weapon: WeaponInfo;
  /** "nothing" is a shell that left the map or outlived its lifetime. */
  struck: "tank" | "ground" | "obstacle" | "nothing";
  /** The tank struck, or −1. */
  tank: number;
  /** The shell's centre. */
  point: Vec3;
  /** Seconds since its launch. */
  flightTime: number;
  /** Null for a direct hit on the living target, and where there was no target. */
  miss: Miss | null;
};

/** Who did it, and with which shell; −1 for a ram. */
type Blame = { tank: number; by: number; shell: number };

export type Wreck = { kind: "wreck" } & Blame;
export type Damage = { kind: "damage"; amount: number } & Blame;
export type Crash = { kind: "crash"; point: Vec3 };
export type Cratering = { kind: "crater" } & Crater;

export type SimEvent = Launch | Impact | Damage | Wreck | Crash | Cratering | ShotRecord;
