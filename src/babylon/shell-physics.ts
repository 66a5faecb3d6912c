import type { Scene } from "@babylonjs/core/scene.js";
import { engines } from "../ballistics/flight/engines.ts";
import { type Ballistics, DEFAULTS } from "../gunner/config.ts";
import type { GunnerOptions } from "../gunner/options.ts";
import { scale, vec3 } from "../math/vec3.ts";
import { gravityOf } from "./physics.ts";

/** Tells the solver how the scene will fly a shell, in steps of `step` seconds. What the options give is left alone. */
export function matchScene(solver: Ballistics, given: GunnerOptions, scene: Scene, step: number | undefined): void {
  const gravity = given.gravity === undefined ? gravityOf(scene) : undefined;
  if (gravity) {
    const pull = scale(vec3(), gravity, given.gravityFactor ?? DEFAULTS.gravityFactor);
    solver.gravity = pull.x === 0 && pull.z === 0 && pull.y <= 0 ? Math.abs(pull.y) : pull;
  }
  const { integratorStep, linearDamping = 0, dampingDelay } = given;
  // On its own, `linearDamping` is the number that the shell's body is given. Babylon's default is none.
  const isBodyDamping = step !== undefined && dampingDelay === undefined && linearDamping * step < 1;
  const havok = step === undefined ? undefined : engines.havok({ step, damping: isBodyDamping ? linearDamping : 0 });
  solver.integratorStep = integratorStep ?? havok?.integratorStep;
  solver.linearDamping = isBodyDamping ? havok?.linearDamping : linearDamping;
  solver.dampingDelay = isBodyDamping ? havok?.dampingDelay : dampingDelay;
}
