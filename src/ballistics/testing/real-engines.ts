// The real engines, each flying one body in an empty world. A flight is its position after each of the given steps.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import createHavok from "@babylonjs/havok";
import rapier from "@dimforge/rapier3d-compat";
import * as cannon from "cannon-es";
import { plus, v } from "./support.ts";

const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const havok = await createHavok({ wasmBinary });
await rapier.init();

const tuple = ({ x, y, z }) => [x, y, z];

/** Steps as Babylon's HavokPlugin does, which makes each step the ideal one. Havok has no forces, only gravity. */
function flyInHavok({ start, velocity, gravity, damping, force = v() }, steps) {
  const [, world] = havok.HP_World_Create();
  havok.HP_World_SetGravity(world, tuple(plus(gravity, force)));
  const [, body] = havok.HP_Body_Create();
  havok.HP_Body_SetShape(body, havok.HP_Shape_CreateSphere([0, 0, 0], 0.1)[1]);
  havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
  havok.HP_Body_SetMassProperties(body, [[0, 0, 0], 1, [1, 1, 1], [0, 0, 0, 1]]);
  havok.HP_Body_SetPosition(body, tuple(start));
  havok.HP_World_AddBody(world, body, false);
  havok.HP_Body_SetLinearVelocity(body, tuple(velocity));
  if (damping !== undefined) havok.HP_Body_SetLinearDamping(body, damping);
  return steps.map((step) => {
    havok.HP_World_SetIdealStepTime(world, step);
    havok.HP_World_Step(world, step);
    return v(...havok.HP_Body_GetPosition(body)[1]);
  });
}

function flyInRapier({ start, velocity, gravity, damping, force = v(), iterations, extraIterations = 0 }, steps) {
  const world = new rapier.World(gravity);
  if (iterations !== undefined) world.numSolverIterations = iterations;
  const body = world.createRigidBody(
    rapier.RigidBodyDesc.dynamic()
      .setTranslation(...tuple(start))
      .setLinvel(...tuple(velocity))
      .setAdditionalSolverIterations(extraIterations),
  );
  world.createCollider(rapier.ColliderDesc.ball(0.1).setMass(1), body);
  body.addForce(force, true);
  if (damping !== undefined) body.setLinearDamping(damping);
  return steps.map((step) => {
    world.timestep = step;
    world.step();
    return v(...tuple(body.translation()));
  });
}

function flyInCannon({ start, velocity, gravity, damping, force = v() }, steps) {
  const world = new cannon.World({ gravity: new cannon.Vec3(...tuple(gravity)) });
  const body = new cannon.Body({ mass: 1, shape: new cannon.Sphere(0.1) });
  body.position.set(...tuple(start));
  body.velocity.set(...tuple(velocity));
  if (damping !== undefined) body.linearDamping = damping;
  world.addBody(body);
  return steps.map((step) => {
    body.applyForce(new cannon.Vec3(...tuple(force)));
    world.step(step);
    return v(...tuple(body.position));
  });
}

export const flyIn = { havok: flyInHavok, rapier: flyInRapier, cannon: flyInCannon };
