import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import { engines } from "../ballistics/flight/engines.ts";
import type { Solution } from "../ballistics/shot.ts";
import type { GunnerOptions } from "../gunner/api.ts";
import { length } from "../math/vec3.ts";

export type Flight = Pick<GunnerOptions, "gravity" | "integratorStep" | "linearDamping" | "dampingDelay">;

/** The options for a shell that the scene flies in steps of `step` seconds. Those that are `given` win. */
export function flightOptions(given: Flight, pull: Vector3 | undefined, step: number | undefined): Flight {
  const { linearDamping = 0 } = given;
  // `linearDamping` is in 1/s. This is the body's number that gives that rate, which must stay short of stopping it dead.
  const havok = step && engines.havok({ step, damping: -Math.expm1(-Math.min(linearDamping * step, 30)) / step });
  return {
    gravity: given.gravity ?? (pull?.x === 0 && pull.z === 0 && pull.y <= 0 ? Math.abs(pull.y) : pull),
    integratorStep: given.integratorStep ?? (havok ? havok.integratorStep : 0),
    dampingDelay: given.dampingDelay ?? (havok ? havok.dampingDelay : 0),
    linearDamping,
  };
}

/** Havok slows every body to the world's limit, 200 m/s at first. This raises that to the most that a shell can reach. */
export function allowSpeed(physics: PhysicsEngine, { velocity, gravity, thrust = 0, time }: Solution): void {
  const fastest = length(velocity) + (gravity + thrust) * time;
  if (fastest > physics.getMaxLinearVelocity()) physics.setVelocityLimits(fastest, physics.getMaxAngularVelocity());
}
