import { type Vec3, ZERO } from "../../math/vec3.ts";
import { SHELL } from "../../protocol/rules.ts";
import type { Havok } from "./havok.ts";
import { type Body, type BodyShape, CollisionLayer, World } from "./world.ts";

/** Kilograms. Nothing depends on it, since shells touch nothing. */
export const SHELL_MASS = 10;

/** The shells' bodies, by slot, in whichever thread has them. */
export interface Projectiles {
  /** `gravity` is in m/s², downward. */
  launch(slot: number, start: Vec3, velocity: Vec3, gravity: number): void;
  release(slot: number): void;
  setVelocity(slot: number, velocity: Vec3): void;
  step(): void;
  /** Waits for a step that is in another thread. Positions can then be read. */
  awaitStep?(): void;
  position(slot: number, out: Vec3): Vec3;
}

/**
 * The shells, in a Havok world of their own, with a body for each slot. They collide with nothing, because contact
 * events report hits that never happened and miss fast ones. With no contacts to settle, one substep is enough.
 */
export class ShellBodies implements Projectiles {
  private readonly world: World;
  private readonly gravity: number;
  private readonly ball: BodyShape;
  private readonly bodies: Body[] = [];
  /** The slots that were given up since the last step. In a crowd, most are taken again before the next. */
  private readonly spent = new Set<number>();

  /** `usualGravity` is in m/s². A body with any other costs Havok twice as much. */
  constructor(havok: Havok, usualGravity: number) {
    this.gravity = usualGravity || 1;
    this.world = new World(havok, { gravity: this.gravity, substeps: 1 });
    this.ball = this.world.prepare(this.world.sphere(SHELL.radius), CollisionLayer.none, CollisionLayer.none);
  }

  launch(slot: number, start: Vec3, velocity: Vec3, gravity: number): void {
    const { world, bodies } = this;
    this.spent.delete(slot);
    if (slot in bodies) world.place(bodies[slot], start);
    else {
      bodies[slot] = world.createDynamic(this.ball, SHELL_MASS, ZERO);
      world.add(bodies[slot], start);
    }
    world.setVelocity(bodies[slot], velocity);
    world.setGravityFactor(bodies[slot], gravity / this.gravity);
  }

  release(slot: number): void {
    this.spent.add(slot);
  }

  /** A spent body hangs where it is. Taking it out would shuffle Havok's list of bodies, which doubles a step's cost. */
  step(): void {
    const { world, bodies, spent } = this;
    for (const slot of spent) {
      world.setVelocity(bodies[slot], ZERO);
      world.setGravityFactor(bodies[slot], 0);
    }
    spent.clear();
    world.step();
  }

  setVelocity(slot: number, velocity: Vec3): void {
    this.world.setVelocity(this.bodies[slot], velocity);
  }

  position(slot: number, out: Vec3): Vec3 {
    return this.world.position(this.bodies[slot], out);
  }
}
