import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { apexOf, type Solution } from "../ballistics/index.ts";
import { clamp } from "../math/scalar.ts";
import { distance, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { ShotRecord } from "../protocol/shot-record.ts";
import { heightAt } from "../terrain/terrain.ts";
import { highestFlight, playAreaOf } from "./play-area.ts";
import { type SceneRenderer, USUAL_FOV } from "./scene-renderer.ts";

/** Where an orbit camera is: Babylon's two angles, its distance, and what it looks at. */
export type Viewpoint = { alpha: number; beta: number; radius: number; target: Vector3 };

/** Looks over the first gunner's shoulder, from far enough to the side to see its arc as an arc. */
export function openingView({ scene }: SceneRenderer, first: InterpolatedFrame): Viewpoint {
  const arena = playAreaOf(scene, first);
  const gunner = scene.tanks.findIndex(({ weapons }) => weapons.length > 0);
  const gun = gunner < 0 ? { x: arena.x - 1, z: arena.z } : first.tankPosition(gunner);
  const x = arena.x + (gun.x - arena.x) * 0.12;
  const z = arena.z + (gun.z - arena.z) * 0.12;
  const ground = heightAt(scene.terrain, x, z);
  const ceiling = highestFlight(scene, first) - ground;
  return {
    alpha: Math.atan2(gun.z - arena.z, gun.x - arena.x) + 1.15,
    beta: 1.31,
    radius: Math.max(50, 1.2 * Math.hypot(arena.halfX, arena.halfZ), 1.8 * ceiling),
    target: new Vector3(x, ground + Math.max(9, 0.45 * ceiling), z),
  };
}

/** Metres: the nearest that a fitted view starts, and how far it backs off for a route before tanks get too small. */
const FITTED = { nearest: 100, furthest: 230 };

/** As the opening view but from higher up, with the tanks and their routes within the middle `fraction` of the canvas's width. */
export function fittedView(renderer: SceneRenderer, first: InterpolatedFrame, fraction: number): Viewpoint {
  const { scene, camera } = renderer;
  const { radius: usual, target, ...opening } = openingView(renderer, first);
  const alpha = opening.alpha - 0.2;
  const [cos, sin] = [Math.cos(alpha), Math.sin(alpha)];
  const spots = scene.tanks.slice(0, 100).flatMap(({ route }, tank) => {
    const { x, z } = first.tankPosition(tank);
    return [[x, z], ...route.slice(0, 400)].map(([x, z]) => [x - target.x, z - target.z]);
  });
  const slope = fraction * Math.tan(camera.fov / 2) * camera.getEngine().getAspectRatio(camera);
  // Each edge of the view must clear every spot by a hull's length. The two edges together fix the distance and the aim.
  const [right, left] = [1, -1].map((side) =>
    Math.max(0, ...spots.map(([x, z]) => side * (z * cos - x * sin) + 6 + slope * (x * cos + z * sin))),
  );
  const fitted = (right + left) / 2 / slope;
  const radius = clamp(fitted, FITTED.nearest, Math.max(FITTED.furthest, usual));
  const aside = radius < fitted ? 0 : (right - left) / 2;
  return { alpha, beta: 1.2, radius, target: target.add(new Vector3(-sin * aside, 0, cos * aside)) };
}

/** Looks at the middle of the map from `distance` metres, or from just far enough to see all of it if that is less. */
export function viewOfField({ scene: { terrain } }: SceneRenderer, distance: number): Viewpoint {
  const whole = 1.2 * terrain.size;
  const beta = distance < whole ? 1.27 : 0.85;
  return { alpha: -1.1, beta, radius: Math.min(distance, whole), target: new Vector3(0, heightAt(terrain, 0, 0), 0) };
}

export function viewpointOf({ camera: { alpha, beta, radius, target } }: SceneRenderer): Viewpoint {
  return { alpha, beta, radius, target: target.clone() };
}

export function moveCamera({ camera }: SceneRenderer, { alpha, beta, radius, target }: Viewpoint): void {
  camera.target.copyFrom(target);
  Object.assign(camera, { alpha, beta, radius, fov: USUAL_FOV });
}

/** Frames the whole of a shot, from behind its target and to one side. */
export function frameShot(renderer: SceneRenderer, shot: Solution): void {
  const { point, start } = shot;
  const rise = apexOf(shot).point.y - point.y;
  const { x, y, z } = lerp(vec3(), point, start, 0.12);
  const radius = 28 + Math.max(0.33 * distance(point, start), 1.25 * rise);
  moveCamera(renderer, {
    alpha: Math.atan2(point.z - start.z, point.x - start.x) + 0.45,
    beta: 1.4,
    radius,
    target: new Vector3(x, y + 3 + 0.45 * rise, z),
  });
  keepAboveGround(renderer, point);
}

/** Looks down on the end of a shot, along its flight. */
export function frameMiss(renderer: SceneRenderer, { plan, seen, actual }: ShotRecord): void {
  const { point, start } = plan;
  const { x, y, z } = lerp(vec3(), point, actual[actual.length - 1], 0.5);
  moveCamera(renderer, {
    alpha: Math.atan2(start.z - point.z, start.x - point.x) + 0.35,
    beta: 1.05,
    radius: 30 + 1.4 * distance(seen.position, point),
    target: new Vector3(x, y, z),
  });
}

/** Puts what the camera looks at this fraction of the way across the canvas, as when a panel covers one side. */
export function centreOn({ camera }: SceneRenderer, fraction: number): void {
  const width = 2 * camera.radius * Math.tan(camera.fov / 2) * camera.getEngine().getAspectRatio(camera);
  camera.targetScreenOffset.x = (fraction - 0.5) * width;
}

/** Raises the camera out of any hill that it has got into, and over any that would hide `subject`. */
export function keepAboveGround({ camera, ground }: SceneRenderer, subject?: Vec3): void {
  const { alpha, radius, target } = camera;
  // From further off it must also clear the trees, and then the mountains.
  const headroom = 2.5 + 0.14 * radius;
  for (; camera.beta > 0.2; camera.beta -= 0.004) {
    const level = radius * Math.sin(camera.beta);
    const eye = vec3(
      target.x + level * Math.cos(alpha),
      target.y + radius * Math.cos(camera.beta),
      target.z + level * Math.sin(alpha),
    );
    const clears = (fraction: number): boolean => {
      const { x, y, z } = lerp(vec3(), eye, subject ?? eye, fraction);
      return y > ground.heightAt(x, z) + headroom * (1 - fraction);
    };
    if ([0, 0.25, 0.5, 0.7].every(clears)) return;
  }
}

/** Drag to orbit, drag with the right button to pan over the ground, and scroll to zoom. Gives a function that lets the camera go. */
export function attachOrbit(renderer: SceneRenderer): () => void {
  const { camera, babylon, scene } = renderer;
  // Whoever orbits is an onlooker or an editor, from whom fog should hide nothing.
  renderer.hidesUnseen = false;
  camera.attachControl(false);
  camera.lowerRadiusLimit = 10;
  camera.upperRadiusLimit = Math.max(600, 1.2 * scene.terrain.size);
  camera.upperBetaLimit = 1.55;
  camera.wheelDeltaPercentage = 0.02;
  camera.mapPanning = true;
  camera.inertia = camera.panningInertia = 0.8;
  camera.angularSensibilityX = camera.angularSensibilityY = 900;
  const keepInBounds = babylon.onBeforeRenderObservable.add(() => {
    const { target } = camera;
    const edge = scene.terrain.size / 2;
    camera.panningSensibility = 5000 / camera.radius;
    target.x = clamp(target.x, -edge, edge);
    target.z = clamp(target.z, -edge, edge);
    keepAboveGround(renderer);
  });
  return () => {
    keepInBounds.remove();
    camera.detachControl();
    camera.upperBetaLimit = camera.upperRadiusLimit = null;
  };
}
