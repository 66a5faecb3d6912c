import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { HULL_HALF } from "../protocol/rules.ts";
import { heightAt } from "../terrain/terrain.ts";
import type { Diorama } from "./diorama.ts";

/** Metres: the step along the ray, and the distance at which a ray into the sky is brought down. */
const STEP = 1;
const FURTHEST = 500;

/** The spot under a place on the canvas (as shares of its size), taken at a hull's height so that pointing at one picks it. */
export function spotUnder({ camera, scene }: Diorama, x: number, y: number): { x: number; z: number } {
  const toWorld = camera.getViewMatrix().multiply(camera.getProjectionMatrix()).invert();
  const [from, beyond] = [0, 0.9].map((depth) =>
    Vector3.TransformCoordinates(new Vector3(2 * x - 1, 1 - 2 * y, depth), toWorld),
  );
  const way = beyond.subtract(from).normalize();
  const clearance = (metres: number): number =>
    from.y + way.y * metres - HULL_HALF.y - heightAt(scene.terrain, from.x + way.x * metres, from.z + way.z * metres);
  let metres = STEP;
  while (metres < FURTHEST && clearance(metres) > 0) metres += STEP;
  const [above, below] = [clearance(metres - STEP), clearance(metres)];
  if (above > 0 && below <= 0) metres += (STEP * below) / (above - below);
  return { x: from.x + way.x * metres, z: from.z + way.z * metres };
}
