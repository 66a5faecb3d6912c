import { type Quat, quat, rotate } from "../../math/quat.ts";
import type { Random } from "../../math/random.ts";
import { addScaled, scale, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Section } from "../../protocol/scene.ts";
import { heightAt, type Terrain } from "../../terrain/terrain.ts";

/** A box in motion. `size` is its full extent, and `spin` is in radians a second about the world's axes. */
export type Fragment = { size: Vec3; position: Vec3; rotation: Quat; velocity: Vec3; spin: Vec3 };

/** m/s². Debris falls so whatever gravity the shells have, as hulls do. */
export const DEBRIS_GRAVITY = 9.81;
/** Of debris and of the scenery that it lands on. With less, a tower's foot would slide from under it. */
export const DEBRIS_FRICTION = 0.9;
/** Metres along a chunk's side that are cut no further, and the most chunks that one box breaks into. */
const CHUNK = 2.5;
const MOST_CHUNKS = 18;
/** A chunk is this fraction of its place, at least and at most, so that chunks start clear of each other. */
const FILL = [0.6, 0.9] as const;
/** A tower is pushed with this many times the energy that just tips it, and with some spin (rad/s) on top. */
const TIPPING_MARGIN = 1.5;
const EXTRA_SPIN = 0.15;

export function topples({ look }: Section): boolean {
  return look === "tower" || look === "silo";
}

/** The part of a section that is above the ground, at rest. */
export function standingPart({ center, size }: Section, terrain: Terrain): Fragment {
  const corners = [-0.5, 0.5].flatMap((alongX) =>
    [-0.5, 0.5].map((alongZ) => heightAt(terrain, center.x + alongX * size.x, center.z + alongZ * size.z)),
  );
  const bottom = Math.max(center.y - size.y / 2, ...corners);
  const height = Math.max(center.y + size.y / 2 - bottom, 0.3);
  return {
    size: vec3(size.x, height, size.z),
    position: vec3(center.x, bottom + height / 2, center.z),
    rotation: quat(),
    velocity: vec3(),
    spin: vec3(),
  };
}

/** Sets a tower turning over the far side of its foot. `away` is a level unit vector. */
export function tip(tower: Fragment, away: Vec3): Fragment {
  const { x, y: height, z } = tower.size;
  const width = Math.abs(away.x) * x + Math.abs(away.z) * z;
  const diagonalSquared = height * height + width * width;
  const rise = (Math.sqrt(diagonalSquared) - height) / 2;
  const rate = Math.sqrt((2 * TIPPING_MARGIN * DEBRIS_GRAVITY * rise) / (diagonalSquared / 3)) + EXTRA_SPIN;
  return {
    ...tower,
    velocity: vec3((away.x * rate * height) / 2, (rate * width) / 2, (away.z * rate * height) / 2),
    spin: vec3(away.z * rate, 0, -away.x * rate),
  };
}

/** m/s: how a piece moves at `arm` metres from its centre. */
export function velocityAt({ velocity, spin }: Fragment, arm: Vec3): Vec3 {
  return vec3(
    velocity.x + spin.y * arm.z - spin.z * arm.y,
    velocity.y + spin.z * arm.x - spin.x * arm.z,
    velocity.z + spin.x * arm.y - spin.y * arm.x,
  );
}

/** How many chunks lie along x, y and z. The longest side of a chunk is cut again for as long as there is room. */
function cutsOf({ x, y, z }: Vec3): number[] {
  const counts = [1, 1, 1];
  for (;;) {
    const sides = [x / counts[0], y / counts[1], z / counts[2]];
    const axis = sides.indexOf(Math.max(...sides));
    const total = (counts[0] * counts[1] * counts[2] * (counts[axis] + 1)) / counts[axis];
    if (sides[axis] <= CHUNK || total > MOST_CHUNKS) return counts;
    counts[axis]++;
  }
}

/** Breaks a box into chunks, which keep its motion and gain some of `blast` (m/s). */
export function shatter(whole: Fragment, blast: Vec3, random: Random): Fragment[] {
  const { size, rotation } = whole;
  const [across, up, along] = cutsOf(size);
  const scatter = (most: number): Vec3 => scale(vec3(), vec3(random.normal(), random.normal(), random.normal()), most);
  return Array.from({ length: across * up * along }, (_, index) => {
    const middle = (place: number, count: number): number => ((Math.floor(place) % count) + 0.5) / count - 0.5;
    const arm = vec3(
      size.x * middle(index, across),
      size.y * middle(index / across, up),
      size.z * middle(index / across / up, along),
    );
    rotate(arm, rotation, arm);
    const velocity = addScaled(vec3(), velocityAt(whole, arm), blast, random.between(0.3, 1));
    const fill = (): number => random.between(...FILL);
    return {
      size: vec3((fill() * size.x) / across, (fill() * size.y) / up, (fill() * size.z) / along),
      position: addScaled(vec3(), whole.position, arm, 1),
      rotation: { ...rotation },
      velocity: addScaled(velocity, velocity, scatter(1.2), 1),
      spin: addScaled(vec3(), whole.spin, scatter(1.2), 1),
    };
  });
}
