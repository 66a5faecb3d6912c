import { createGun, type GunnerContext } from "../../gunner/context.ts";
import { FireControl } from "../../gunner/fire-control.ts";
import type { FireOrder } from "../../gunner/mount/firing.ts";
import { norm, toRadians } from "../../math/scalar.ts";
import { distance } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { WEAPONS } from "../weapons/registry.ts";
import { killRadiusOf } from "../weapons/weapon.ts";
import type { ShellBattlefield } from "./shell-battlefield.ts";

/** Seconds: the longest flight of a round that is fired at a shell. */
const LONGEST_FLIGHT = 20;

/** A gunner's second mind, for shells. It has the same turret, the same reload and the same way of deciding. */
export class PointDefence {
  readonly control: FireControl<number>;
  /** Whether it had the gun in the gunner's latest turn. */
  isEngaged = false;

  /** `main` is the gunner's own, for tanks. */
  constructor(
    private readonly main: FireControl<number>,
    readonly field: ShellBattlefield,
  ) {
    const { tactics, solverInput } = main.context;
    // A round that misses destroys itself, and the range that counts is that of the meeting.
    const checks = { ...tactics.checks, overshoot: false, aimPoint: false, commitment: false };
    const gun = createGun(
      { ...tactics, checks, minRange: 0, maxRange: undefined, maxTime: LONGEST_FLIGHT },
      solverInput,
    );
    const context: GunnerContext<number> = { ...main.context, ...gun, field };
    this.control = new FireControl(context);
  }

  /**
   * One tick's work. If that leaves it not `isEngaged`, the turret is as it was, and free for tanks. It heeds no
   * cease-fire, or a run's last shells would always get through.
   */
  update(tick: number): FireOrder<number> | undefined {
    const { control, field, main } = this;
    const { radar } = field;
    const { turret } = control.context;
    const { yaw, elevation } = turret;
    this.isEngaged = false;
    field.takesHarmless = !(radar.hasThreat || main.engagement);
    if (radar.contacts.size === 0) return undefined;
    if (radar.alertTick === tick) control.chooseAt = -Infinity;
    const isInRange = this.meetsInRange();
    const order = control.update(TICK, isInRange);
    if (order) this.claim(order);
    if (!isInRange) control.hold = control.engagement?.fault ?? "no-target";
    // It keeps the gun on a shell that it cannot hit yet only if there is no tank to fire at meanwhile.
    const { engagement } = control;
    this.isEngaged = engagement !== undefined && (order !== undefined || !engagement.fault || !main.engagement);
    if (!this.isEngaged) Object.assign(turret, { yaw, elevation });
    return order;
  }

  /** Tells the team of a round on its way, with the chance that its scatter leaves it within its fuse's reach. */
  private claim({ target, plan }: FireOrder<number>): void {
    const { incoming, settings, time } = this.field;
    const radius = killRadiusOf(WEAPONS[settings.weapon]);
    const aimError = toRadians(settings.dispersion) * distance(plan.start, plan.point);
    const scatter = norm(aimError, settings.sensorNoise * plan.time);
    // For a normal scatter that is 1 − e^(−x), here by the first terms of its series.
    const x = (radius * radius) / (2 * scatter * scatter);
    const chance = 1 - 1 / (1 + x + (x * x) / 2 + (x * x * x) / 6);
    incoming.add(target, { due: time + plan.time, damage: 1, chance }, time);
  }

  private meetsInRange(): boolean {
    const { minRange, maxRange = Infinity } = this.main.context.tactics;
    const shot = this.control.engagement?.shot;
    const range = shot ? distance(shot.point, this.control.context.mount.pivot) : Number.NaN;
    return range >= minRange && range <= maxRange;
  }
}
