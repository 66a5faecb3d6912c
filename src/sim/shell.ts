import type { Solution } from "../ballistics/index.ts";
import { clone, type Vec3, vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import { NearestPass } from "./nearest-pass.ts";
import { ProjectileField, type ProjectileStore } from "./projectile-store.ts";
import type { WeaponName } from "./weapons/registry.ts";
import type { Weapon } from "./weapons/weapon.ts";

export type Firing = {
  shooter: number;
  target: number;
  plan: Solution;
  weapon: WeaponName;
  opensBurst: boolean;
  damage: number;
  start: Vec3;
  velocity: Vec3;
  /** m/s², and 1/s. A planted bug makes these differ from the plan's. */
  gravity?: number;
  damping?: number;
};

/** One shell. What changes on every tick is in its row of the flights, and is given here as a copy. */
export class Shell {
  readonly shooter: number;
  readonly target: number;
  readonly plan: Solution;
  readonly weaponName: WeaponName;
  readonly damage: number;
  readonly gravity: number;
  readonly damping: number;
  /** In double precision, where Havok holds one in single: its velocity at the launch or, if it is steered, now. */
  readonly course: Vec3;
  private nearest: NearestPass | undefined;
  private last: { age: number; position: Vec3 } | undefined;

  constructor(
    readonly number: number,
    readonly weapon: Weapon,
    firing: Firing,
    /** Whether air, damping or guidance acts on it. */
    readonly isSteered: boolean,
    private readonly store: ProjectileStore,
    private readonly slot: number,
  ) {
    this.shooter = firing.shooter;
    this.target = firing.target;
    this.plan = firing.plan;
    this.weaponName = firing.weapon;
    this.damage = firing.damage;
    this.gravity = firing.gravity ?? firing.plan.gravity;
    this.damping = firing.damping ?? 0;
    this.course = clone(firing.velocity);
  }

  /** Ticks flown. */
  get age(): number {
    return this.last?.age ?? this.store.get(this.slot, ProjectileField.age);
  }

  get position(): Vec3 {
    return this.last?.position ?? this.store.vector(this.slot, ProjectileField.position, vec3());
  }

  get velocity(): Vec3 {
    const { x, y, z } = this.course;
    return vec3(x, this.isSteered ? y : y - this.gravity * this.age * TICK, z);
  }

  /** Made when first needed, which for most shells is so near their end that it is cheap to collect. */
  get pass(): NearestPass {
    this.nearest ??= new NearestPass();
    return this.nearest;
  }

  /** Keeps its last state, for its row is about to go to another. */
  end(): void {
    this.last = { age: this.age, position: this.position };
  }
}
