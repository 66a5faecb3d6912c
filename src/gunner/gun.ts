import { type Angles, yawBetween } from "../ballistics/angles.ts";
import { cos, sin } from "../math/elementary.ts";
import { type Quat, quat, rotate } from "../math/quat.ts";
import { toRadians } from "../math/scalar.ts";
import { addScaled, set, type Vec3, vec3 } from "../math/vec3.ts";
import { TANK, TICK } from "../protocol/rules.ts";
import type { VisibleTanks } from "./battlefield.ts";
import type { Turrets } from "./turrets.ts";

const PIVOT = vec3(0, TANK.pivotHeight, 0);
const scratch = vec3();

/** A turret and barrel on a hull. Its angles are degrees in the hull's frame. */
export class Gun implements Angles {
  readonly pivot: Vec3 = vec3();
  readonly inheritedVelocity: Vec3 = vec3();
  readonly rotation: Quat = quat();

  constructor(
    readonly tank: number,
    /** Degrees a second. */
    readonly turnRate: number,
    private readonly turrets: Turrets,
  ) {}

  get yaw(): number {
    return this.turrets.yaw(this.tank);
  }

  get elevation(): number {
    return this.turrets.elevation(this.tank);
  }

  followHull(tanks: VisibleTanks): void {
    tanks.rotation(this.tank, this.rotation);
    tanks.velocity(this.tank, this.inheritedVelocity);
    addScaled(this.pivot, tanks.position(this.tank, this.pivot), rotate(scratch, this.rotation, PIVOT), 1);
  }

  secondsToTurn(goal: Angles): number {
    return (
      Math.max(Math.abs(yawBetween(this.yaw, goal.yaw)), Math.abs(goal.elevation - this.elevation)) / this.turnRate
    );
  }

  /** One tick's turning. Says whether the barrel is then on the goal. */
  turnTowards(goal: Angles): boolean {
    const arrives = this.secondsToTurn(goal) <= TICK && canElevateTo(goal);
    this.setGoal(goal);
    this.turrets.turn(this.tank);
    return arrives;
  }

  /** Where the turret goes on turning to while its gunner rests. */
  setGoal(goal: Angles): void {
    this.turrets.setGoal(this.tank, goal, this.turnRate * TICK);
  }

  stop(): void {
    this.turrets.setGoal(this.tank, this, 0);
  }

  /** The barrel's unit direction in the world, or one some degrees to the side of it and above it. */
  direction(out: Vec3, aside = 0, above = 0): Vec3 {
    const yaw = toRadians(this.yaw);
    const elevation = toRadians(this.elevation + above);
    const forward = cos(toRadians(aside));
    const right = sin(toRadians(aside));
    const level = forward * cos(elevation);
    set(out, level * sin(yaw) + right * cos(yaw), forward * sin(elevation), level * cos(yaw) - right * sin(yaw));
    return rotate(out, this.rotation, out);
  }
}

export function canElevateTo({ elevation }: Angles): boolean {
  return elevation >= TANK.minElevation && elevation <= TANK.maxElevation;
}
