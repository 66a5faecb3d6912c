import type { Solution } from "../ballistics/index.ts";
import type { Vec3 } from "../math/vec3.ts";

export type Launch = {
  kind: "launch";
  /** The shell's number: its place among the run's shots. */
  shell: number;
  shooter: number;
  target: number;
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
  /** "nothing" is a shell that left the map or outlived its lifetime. */
  struck: "tank" | "ground" | "obstacle" | "nothing";
  /** The tank struck, or −1. */
  tank: number;
  /** The shell's centre. */
  point: Vec3;
  /** Seconds since its launch. */
  flightTime: number;
  /** Null for a direct hit on the target. */
  miss: Miss | null;
};

export type Wreck = { kind: "wreck"; tank: number };

export type SimEvent = Launch | Impact | Wreck;
