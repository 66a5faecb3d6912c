import { type Vec3, vec3 } from "../math/vec3.ts";
import type { Obstacle, Section } from "./scene.ts";

/** Metres: about how long a section is. One that has fallen leaves a gap that a tank can drive through. */
const SECTION_LENGTH = 6;
const MOST_SECTIONS = 16;

/** A wall or a row of crates is cut along its length. Anything else falls whole. */
export function sectionsOf(whole: Obstacle, obstacle: number): Section[] {
  const { center, size, look } = whole;
  const axis = size.x >= size.z ? "x" : "z";
  const isCut = look === "wall" || look === "crates";
  const count = isCut ? Math.max(1, Math.min(Math.floor(size[axis] / SECTION_LENGTH), MOST_SECTIONS)) : 1;
  return Array.from({ length: count }, (_, index) => {
    const along = (vector: Vec3, value: number): Vec3 => ({ ...vec3(vector.x, vector.y, vector.z), [axis]: value });
    return {
      ...whole,
      obstacle,
      center: along(center, center[axis] + size[axis] * ((index + 0.5) / count - 0.5)),
      size: along(size, size[axis] / count),
    };
  });
}

/** Offsets within a row of `Frame.debris`: a box that Havok tumbles. Rows are in the order of their ids. */
export const DebrisField = {
  id: 0,
  /** The section that it was part of. */
  section: 1,
  /** x, y, z: its full extent, in metres. */
  size: 2,
  position: 5,
  /** x, y, z, w. */
  rotation: 8,
  /** Seconds until it is cleared away. */
  timeLeft: 12,
} as const;
export const DEBRIS_STRIDE = 13;
