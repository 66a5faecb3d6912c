import type { Vec3 } from "../math/vec3.ts";
import type { WeaponInfo } from "./scene.ts";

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
  /**
   * "shell" is either of two that met, and "air" a fuse that went off. "nothing" is a shell that left the map or
   * outlived its lifetime.
   */
  struck: "tank" | "ground" | "obstacle" | "shell" | "air" | "nothing";
  /** The tank struck, or −1. */
  tank: number;
  /** The shell's centre. */
  point: Vec3;
  /** Seconds since its launch. */
  flightTime: number;
  /** Null for a hit, and where no tank was aimed at. */
  miss: Miss | null;
};
