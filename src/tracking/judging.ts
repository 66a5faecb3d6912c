import { standing, unrotate } from "../math/quat.ts";
import { entryIntoShape } from "../math/shape.ts";
import { addScaled, length, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { Track } from "./track.ts";

/** A shell's size, as a fraction of its target's. */
const SHELL_FRACTION = 0.04;

const UP = /* @__PURE__ */ vec3(0, 1, 0);

/** To `point` from where the target is at time `due`, if it holds its course between that and its track's time. */
export function errorOf(track: Track, point: Vec3, due: number, out: Vec3): Vec3 {
  addScaled(out, subtract(out, point, track.position), track.velocity, track.time - due);
  if (track.grounded) out.y = 0;
  return out;
}

/**
 * Whether a shell that passes `point` at time `due` meets the target, whose track has just passed that time. With its
 * `arrival` velocity, a flat shot forgives an error in range and a lob does not. Without, the point must be inside.
 */
export function wouldHit(track: Track, point: Vec3, due: number, arrival: Vec3 | undefined): boolean {
  const { velocity, heading, shape } = track;
  const rotation = standing(heading, UP);
  const offset = errorOf(track, point, due, vec3());
  unrotate(offset, rotation, offset);
  const closing = arrival ? unrotate(vec3(), rotation, subtract(vec3(), arrival, velocity)) : vec3();
  // Half a second of flight each way, but for a beam, whose length would drown the target in rounding.
  const seconds = Math.min(0.5, (1e4 * shape.radius) / length(closing) || 0.5);
  const from = addScaled(vec3(), offset, closing, -seconds);
  return entryIntoShape(from, addScaled(offset, offset, closing, seconds), shape, SHELL_FRACTION * shape.radius) >= 0;
}
