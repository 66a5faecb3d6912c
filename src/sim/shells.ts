import type { Ground } from "../gunner/battlefield.ts";
import { addScaled, scale, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { SHELL, TICK } from "../protocol/rules.ts";
import { WEAPON_LOOKS } from "../protocol/scene.ts";
import { type Air, applyAir } from "./air.ts";
import type { Threat } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import { type Body, Layer, type Shape, type World } from "./physics/world.ts";
import { ProjectileField, ProjectileStore } from "./projectile-store.ts";
import { type Firing, Shell } from "./shell.ts";
import { WEAPONS } from "./weapons/registry.ts";

/** Kilograms. Nothing depends on it, since shells touch nothing. */
export const SHELL_MASS = 10;
/**
 * m/s. Havok adds gravity to a single-precision velocity, and rounds the same way each time. Above this speed that
 * can come to centimetres in ten seconds (22 cm at 800 m/s), so the velocity is then set afresh on every tick.
 */
const ROUNDING_MATTERS = 32;

const previous = vec3();
const position = vec3();

/**
 * The shells in the air. Each has a slot: a pooled Havok body, and a row of the flights. They are visited in the order
 * of their slots, which is that of memory. In launch order, ten thousand took three times as long.
 */
export class Shells {
  readonly store = new ProjectileStore();
  /** The slots in use, in launch order. */
  readonly slots: number[] = [];
  /** Those whose velocity must be set before the next step. */
  private tended: number[] = [];
  private readonly spareSlots: number[] = [];
  private readonly bodies: Body[] = [];
  private readonly occupants: Shell[] = [];
  /** The shells aimed at each tank whose driver has ever asked. */
  private readonly incoming = new Map<number, Set<Shell>>();
  private launched = 0;
  private readonly shape: Shape;

  constructor(
    private readonly world: World,
    private readonly air: Air,
  ) {
    this.shape = world.prepare(world.sphere(SHELL.radius), Layer.none, Layer.none);
  }

  /** In launch order. */
  get flying(): Shell[] {
    return this.slots.map((slot) => this.occupants[slot]);
  }

  /** How many slots there are, spare ones included. */
  get capacity(): number {
    return this.bodies.length;
  }

  inSlot(slot: number): Shell {
    return this.occupants[slot];
  }

  launch(firing: Firing): Shell {
    const { world, store, bodies } = this;
    const slot = this.spareSlots.pop() ?? bodies.push(world.createDynamic(this.shape, SHELL_MASS, ZERO)) - 1;
    const weapon = WEAPONS[firing.weapon];
    const { plan, damping = 0 } = firing;
    const steered = Boolean(weapon.guide) || damping > 0 || plan.drag > 0 || (this.air.drag > 0 && !weapon.ignoresAir);
    const shell = new Shell(this.launched++, weapon, firing, steered, store, slot);
    world.add(bodies[slot], firing.start);
    world.keepAwake(bodies[slot]);
    world.setVelocity(bodies[slot], firing.velocity);
    world.setGravity(bodies[slot], shell.gravity);
    store.open(slot, steered ? undefined : plan);
    store.setVector(slot, ProjectileField.position, firing.start);
    store.set(slot, ProjectileField.age, 0);
    store.set(slot, ProjectileField.target, shell.target);
    store.set(slot, ProjectileField.number, shell.number);
    store.set(slot, ProjectileField.shooter, shell.shooter);
    store.set(slot, ProjectileField.weapon, WEAPON_LOOKS.indexOf(weapon.look));
    store.set(slot, ProjectileField.steered, steered ? 1 : 0);
    this.occupants[slot] = shell;
    store.set(slot, ProjectileField.passesFrom, 0);
    this.slots.push(slot);
    if (steered) this.tended.push(slot);
    this.incoming.get(shell.target)?.add(shell);
    return shell;
  }

  /** Applies guidance and air, ahead of a step. */
  steer(motion: TankMotion, ground: Ground): void {
    for (const slot of this.tended) {
      const shell = this.occupants[slot];
      const { course } = shell;
      if (shell.isSteered) {
        addScaled(course, course, shell.weapon.guide?.(shell, motion, ground) ?? ZERO, 1);
        scale(course, course, 1 / (1 + shell.damping * TICK));
      }
      this.world.setVelocity(this.bodies[slot], shell.isSteered ? applyAir(course, shell, this.air) : shell.velocity);
    }
  }

  /** Reads back what the step did, and takes away each shell that `judge` says has ended on its way. */
  observe(judge: { ends(slot: number, previous: Vec3, position: Vec3): boolean }): void {
    const { world, store, bodies } = this;
    const ended: number[] = [];
    this.tended = [];
    for (let slot = 0; slot < bodies.length; slot++) {
      const age = store.get(slot, ProjectileField.age);
      if (age < 0) continue;
      store.vector(slot, ProjectileField.position, previous);
      store.setVector(slot, ProjectileField.position, world.position(bodies[slot], position));
      store.set(slot, ProjectileField.age, age + 1);
      if (judge.ends(slot, previous, position)) ended.push(slot);
      else if (
        store.get(slot, ProjectileField.steered) === 1 ||
        Math.abs(position.y - previous.y) > ROUNDING_MATTERS * TICK
      )
        this.tended.push(slot);
    }
    if (ended.length > 0) this.retire(ended);
  }

  private retire(ended: number[]): void {
    const { slots } = this;
    const isEnded = new Uint8Array(this.capacity);
    for (const slot of ended) {
      const shell = this.occupants[slot];
      shell.end();
      this.incoming.get(shell.target)?.delete(shell);
      this.store.set(slot, ProjectileField.age, -1);
      this.world.remove(this.bodies[slot]);
      this.spareSlots.push(slot);
      isEnded[slot] = 1;
    }
    let kept = 0;
    for (const slot of slots) if (isEnded[slot] === 0) slots[kept++] = slot;
    slots.length = kept;
  }

  threatsTo(tank: number): Threat[] {
    const incoming = this.incoming.get(tank) ?? new Set(this.flying.filter(({ target }) => target === tank));
    this.incoming.set(tank, incoming);
    return [...incoming]
      .filter(({ age, plan }) => age * TICK < plan.time)
      .map(({ number, age, plan }) => ({
        shell: number,
        age: age * TICK,
        arrivesIn: plan.time - age * TICK,
        point: plan.point,
      }));
  }
}
