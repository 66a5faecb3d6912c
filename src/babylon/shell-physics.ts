import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { engines } from "../ballistics/flight/engines.ts";
import type { Solution } from "../ballistics/shot.ts";
import { type Ballistics, DEFAULTS } from "../gunner/config.ts";
import type { GunnerOptions } from "../gunner/options.ts";
import { length, scale, vec3 } from "../math/vec3.ts";
import { gravityOf } from "./physics.ts";

/** Tells the solver how the scene will fly a shell, in steps of `step` seconds. What the options give is left alone. */
export function matchScene(solver: Ballistics, given: GunnerOptions, scene: Scene, step: number | undefined): void {
  const gravity = given.gravity === undefined ? gravityOf(scene) : undefined;
  if (gravity) {
    const pull = scale(vec3(), gravity, given.gravityFactor ?? DEFAULTS.gravityFactor);
    solver.gravity = pull.x === 0 && pull.z === 0 && pull.y <= 0 ? Math.abs(pull.y) : pull;
  }
  const { integratorStep, linearDamping = 0, dampingDelay } = given;
  // `linearDamping` is in 1/s. This is the body's number that gives that rate, which must stay short of stopping it dead.
  const havok = step && engines.havok({ step, damping: -Math.expm1(-Math.min(linearDamping * step, 30)) / step });
  solver.integratorStep = integratorStep ?? (havok ? havok.integratorStep : 0);
  solver.dampingDelay = dampingDelay ?? (havok ? havok.dampingDelay : 0);
  solver.linearDamping = linearDamping;
}

/** Havok slows every body to the world's limit, 200 m/s at first. This raises that to the most that a shell can reach. */
export function allowSpeed(physics: PhysicsEngine, { velocity, gravity, thrust = 0, time }: Solution): void {
  const fastest = length(velocity) + (gravity + thrust) * time;
  if (fastest > physics.getMaxLinearVelocity()) physics.setVelocityLimits(fastest, physics.getMaxAngularVelocity());
}
