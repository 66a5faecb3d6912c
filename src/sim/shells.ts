import type { Air } from "../gunnery/battlefield.ts";
import type { FireOrder } from "../gunnery/shooting.ts";
import { addScaled, clone, copy, scale, type Vec3, ZERO } from "../math/vec3.ts";
import { SHELL, TICK } from "../protocol/rules.ts";
import type { WeaponName } from "../protocol/scene.ts";
import { applyAir } from "./air.ts";
import type { Threat } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import { NearestPass } from "./nearest-pass.ts";
import { type Body, Layer, type Shape, type World } from "./physics/world.ts";
import type { Shell } from "./shell.ts";
import { WEAPONS } from "./weapons/registry.ts";

/** Kilograms. Nothing depends on it, since shells touch nothing. */
const MASS = 10;

export type Firing = Pick<FireOrder, "target" | "plan" | "opensBurst"> & {
  shooter: number;
  weapon: WeaponName;
  damage: number;
  start: Vec3;
  velocity: Vec3;
} & Partial<Pick<Shell, "gravity" | "damping">>;

/** The shells in the air, in launch order, as pooled Havok bodies. */
export class Shells {
  flying: Shell[] = [];
  private launched = 0;
  private readonly spareBodies: Body[] = [];
  private readonly shape: Shape;

  constructor(
    private readonly world: World,
    private readonly air: Air,
  ) {
    this.shape = world.prepare(world.sphere(SHELL.radius), Layer.none, Layer.none);
  }

  launch({
    shooter,
    target,
    plan,
    weapon,
    damage,
    start,
    velocity,
    gravity = plan.gravity,
    damping = 0,
  }: Firing): Shell {
    const { world } = this;
    const body = this.spareBodies.pop() ?? world.createDynamic(this.shape, MASS, ZERO);
    world.add(body, start);
    world.keepAwake(body);
    world.setVelocity(body, velocity);
    world.setGravity(body, gravity);
    const shell = {
      number: this.launched++,
      shooter,
      target,
      plan,
      weaponName: weapon,
      weapon: WEAPONS[weapon],
      damage,
      gravity,
      damping,
      body,
      age: 0,
      previous: clone(start),
      position: clone(start),
      velocity: clone(velocity),
      pass: new NearestPass(),
    };
    this.flying.push(shell);
    return shell;
  }

  /** Applies guidance and air, ahead of a step. */
  steer(motion: TankMotion): void {
    for (const shell of this.flying) {
      const change = shell.weapon.guide?.(shell, motion);
      if (change) addScaled(shell.velocity, shell.velocity, change, 1);
      if (shell.damping > 0) scale(shell.velocity, shell.velocity, 1 / (1 + shell.damping * TICK));
      applyAir(this.world, shell, this.air, change !== undefined || shell.damping > 0);
    }
  }

  /** Reads back what the step did, and takes away each shell that `ends` says has ended. */
  observe(ends: (shell: Shell) => boolean): void {
    for (const shell of this.flying) {
      shell.age++;
      copy(shell.previous, shell.position);
      this.world.position(shell.body, shell.position);
    }
    this.flying = this.flying.filter((shell) => {
      if (!ends(shell)) return true;
      this.world.remove(shell.body);
      this.spareBodies.push(shell.body);
      return false;
    });
  }

  threatsTo(tank: number): Threat[] {
    return this.flying
      .filter(({ target, age, plan }) => target === tank && age * TICK < plan.time)
      .map(({ number, age, plan }) => ({
        shell: number,
        age: age * TICK,
        arrivesIn: plan.time - age * TICK,
        point: plan.point,
      }));
  }
}
