import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { entryIntoBox } from "../math/box.ts";
import { addScaled, clone, distance, dot, scale, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import { HULL_HALF } from "../protocol/rules.ts";
import type { Box, Scene } from "../protocol/scene.ts";
import { heightAt } from "../terrain/terrain.ts";
import type { SceneRenderer } from "./scene-renderer.ts";

/** Steps along the ray. It is brought down after the last, as when it points at the sky. */
const STEPS = 500;

/** Metres along the ray, as far as anything can be picked. */
const reachOf = ({ camera }: SceneRenderer): number => Math.max(500, 4 * camera.radius);

/** The line of sight through a place on the canvas (as fractions of its size), with a unit `way`. */
export function rayUnder({ camera }: SceneRenderer, x: number, y: number): { from: Vec3; way: Vec3 } {
  const toWorld = camera.getViewMatrix().multiply(camera.getProjectionMatrix()).invert();
  const [from, beyond] = [0, 0.9].map((depth) =>
    Vector3.TransformCoordinates(new Vector3(2 * x - 1, 1 - 2 * y, depth), toWorld),
  );
  return { from: clone(from), way: clone(beyond.subtract(from).normalize()) };
}

function metresToGround(renderer: SceneRenderer, from: Vec3, way: Vec3, height: number): number {
  const { terrain } = renderer.scene;
  const step = reachOf(renderer) / STEPS;
  const clearance = (metres: number): number =>
    from.y + way.y * metres - height - heightAt(terrain, from.x + way.x * metres, from.z + way.z * metres);
  let metres = step;
  while (metres < STEPS * step && clearance(metres) > 0) metres += step;
  const [above, below] = [clearance(metres - step), clearance(metres)];
  if (above > 0 && below <= 0) metres += (step * below) / (above - below);
  return metres;
}

/** The ground under a place on the canvas, or the point `furthest` metres along the line of sight if that is nearer. */
export function pointUnder(renderer: SceneRenderer, x: number, y: number, furthest: number): Vec3 {
  const { from, way } = rayUnder(renderer, x, y);
  return addScaled(vec3(), from, way, Math.min(furthest, metresToGround(renderer, from, way, HULL_HALF.y)));
}

/** The spot under a place on the canvas (as fractions of its size). By default it is taken at a hull's height, so that pointing at one picks it. */
export function spotUnder(
  renderer: SceneRenderer,
  x: number,
  y: number,
  height: number = HULL_HALF.y,
): { x: number; z: number } {
  const { from, way } = rayUnder(renderer, x, y);
  const metres = metresToGround(renderer, from, way, height);
  return { x: from.x + way.x * metres, z: from.z + way.z * metres };
}

/** The nearest of some boxes under a place on the canvas, and the point on it. */
export function boxUnder(
  renderer: SceneRenderer,
  boxes: Box[],
  x: number,
  y: number,
): { index: number; point: Vec3 } | undefined {
  const { from, way } = rayUnder(renderer, x, y);
  const reach = reachOf(renderer);
  const fractions = boxes.map(({ center, size }) => {
    const start = subtract(vec3(), from, center);
    const fraction = entryIntoBox(start, addScaled(vec3(), start, way, reach), scale(vec3(), size, 0.5));
    return fraction < 0 ? Infinity : fraction;
  });
  const nearest = Math.min(...fractions);
  if (nearest === Infinity) return undefined;
  return { index: fractions.indexOf(nearest), point: addScaled(vec3(), from, way, nearest * reach) };
}

/** The tank that looks nearest to a place on the canvas, if its hull is within `slack` radians of it, or else −1. */
export function tankNear(
  renderer: SceneRenderer,
  snapshot: InterpolatedFrame,
  x: number,
  y: number,
  slack: number,
): number {
  const { from, way } = rayUnder(renderer, x, y);
  let [nearest, least] = [-1, slack];
  for (const [tank, { size }] of renderer.scene.tanks.entries()) {
    const offset = subtract(vec3(), snapshot.tankPosition(tank), from);
    const along = dot(offset, way);
    const angle = (distance(offset, scale(vec3(), way, along)) - size.z / 2) / along;
    if (along > 0 && angle < least) [nearest, least] = [tank, angle];
  }
  return nearest;
}

/** Metres that a turret stands above its hull. */
const TURRET_HEIGHT = 1;

/** A box that holds a unit and its turret, roughly, whichever way it faces. */
export function boxAround({ tanks }: Scene, snapshot: InterpolatedFrame, tank: number): Box {
  const { x, y, z } = tanks[tank].size;
  const across = Math.max((x + z) / 2, 0.8 * Math.max(x, z));
  return { center: snapshot.tankPosition(tank), size: vec3(across, y + 2 * TURRET_HEIGHT, across) };
}
