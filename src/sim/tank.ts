import { addScaled, type Vec3, vec3 } from "../math/vec3.ts";
import type { Driver } from "./drivers/driver.ts";
import type { TankSettings } from "./settings.ts";

/** What is read of every tank on every tick, by its index. Reading it here spares a visit to each tank's objects. */
export type TankColumns = {
  /** 0 to 1. */
  healthFraction: Float32Array;
  /** Ticks that are left of its driver's hold. */
  held: Int32Array;
};

export class Tank {
  state: "waiting" | "present" | "gone" = "waiting";
  invulnerable: boolean;
  /** m/s that hits have given it since the last step. */
  readonly knock: Vec3 = vec3();
  private healthLeft = 0;

  constructor(
    readonly index: number,
    readonly settings: TankSettings,
    private atWheel: Driver,
    private readonly columns: TankColumns,
  ) {
    this.health = settings.health;
    this.invulnerable = settings.invulnerable;
  }

  get health(): number {
    return this.healthLeft;
  }

  set health(health: number) {
    this.healthLeft = health;
    this.columns.healthFraction[this.index] = health / this.settings.health;
  }

  get driver(): Driver {
    return this.atWheel;
  }

  set driver(driver: Driver) {
    this.atWheel = driver;
    this.columns.held[this.index] = 0;
  }

  /** Adds the level part of `push`·`factor` to its velocity in the coming step. */
  shove(push: Vec3, factor: number): void {
    addScaled(this.knock, this.knock, push, factor).y = 0;
    this.columns.held[this.index] = 0;
  }
}
