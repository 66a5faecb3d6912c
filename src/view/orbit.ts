import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { clamp } from "../math/scalar.ts";
import type { Moment } from "../protocol/moment.ts";
import { heightAt } from "../terrain/terrain.ts";
import { arenaOf } from "./arena.ts";
import type { Diorama } from "./diorama.ts";

/** Where an orbit camera is: Babylon's two angles, its distance, and what it looks at. */
export type Viewpoint = { alpha: number; beta: number; radius: number; target: Vector3 };

/** Looks over the first gunner's shoulder, from far enough to the side to see its arc as an arc. */
export function openingView({ scene }: Diorama, first: Moment): Viewpoint {
  const arena = arenaOf(scene, first);
  const gunner = scene.tanks.findIndex(({ hasGunner }) => hasGunner);
  const gun = gunner < 0 ? { x: arena.x - 1, z: arena.z } : first.tankPosition(gunner);
  const x = arena.x + (gun.x - arena.x) * 0.12;
  const z = arena.z + (gun.z - arena.z) * 0.12;
  return {
    alpha: Math.atan2(gun.z - arena.z, gun.x - arena.x) + 1.15,
    beta: 1.31,
    radius: Math.max(50, 1.3 * Math.hypot(arena.halfX, arena.halfZ)),
    target: new Vector3(x, heightAt(scene.terrain, x, z) + 9, z),
  };
}

export function viewpointOf({ camera: { alpha, beta, radius, target } }: Diorama): Viewpoint {
  return { alpha, beta, radius, target: target.clone() };
}

export function moveCamera({ camera }: Diorama, { alpha, beta, radius, target }: Viewpoint): void {
  camera.target.copyFrom(target);
  Object.assign(camera, { alpha, beta, radius });
}

/** Raises the camera out of any hill that it has got into. */
export function keepAboveGround({ camera, ground }: Diorama): void {
  const { alpha, radius, target } = camera;
  for (; camera.beta > 0.2; camera.beta -= 0.004) {
    const level = radius * Math.sin(camera.beta);
    const floor = ground.heightAt(target.x + level * Math.cos(alpha), target.z + level * Math.sin(alpha));
    if (target.y + radius * Math.cos(camera.beta) > floor + 2.5) return;
  }
}

/** Drag to orbit, drag with the right button to pan over the ground, and scroll to zoom. */
export function attachOrbit(diorama: Diorama): void {
  const { camera, babylon, scene } = diorama;
  camera.attachControl(false);
  camera.lowerRadiusLimit = 10;
  camera.upperRadiusLimit = Math.max(1500, 1.5 * scene.terrain.size);
  camera.upperBetaLimit = 1.55;
  camera.wheelDeltaPercentage = 0.02;
  camera.mapPanning = true;
  camera.inertia = camera.panningInertia = 0.8;
  camera.angularSensibilityX = camera.angularSensibilityY = 900;
  babylon.onBeforeRenderObservable.add(() => {
    const { target } = camera;
    const edge = scene.terrain.size / 2;
    camera.panningSensibility = 5000 / camera.radius;
    target.x = clamp(target.x, -edge, edge);
    target.z = clamp(target.z, -edge, edge);
    keepAboveGround(diorama);
  });
}
