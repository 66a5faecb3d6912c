import { positionAt } from "../../ballistics/index.ts";
import type { GunnerContext } from "../../gunner/context.ts";
import type { Engagement } from "../../gunner/engagement.ts";
import { addScaled, clone, lerp, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Impact } from "../../protocol/events.ts";
import { barrelLengthOf, TICK } from "../../protocol/rules.ts";
import type { ShotRecord } from "../../protocol/shot-record.ts";
import type { Air } from "../air.ts";
import { ballisticsOf, type TankOrder } from "../gunnery/loadout.ts";
import { pivotOf, positionOf, toHullFrame, velocityOf } from "../state/motion.ts";
import type { Shell, Shells } from "../state/shells.ts";
import { flyingShells, shellPosition, shellVelocity } from "../state/shells.ts";
import type { SimState } from "../state/state.ts";
import { splitMiss } from "./split.ts";

/** Points kept of each path. */
const POINTS = 25;

/** From a list with a point for each tick, the point at any time in it. */
function pointAt(points: Vec3[], seconds: number): Vec3 {
  const tick = Math.min(Math.floor(seconds / TICK), points.length - 1);
  return lerp(vec3(), points[tick], points[tick + 1] ?? points[tick], seconds / TICK - tick);
}

function sample(seconds: number, path: (time: number) => Vec3): Vec3[] {
  return Array.from({ length: POINTS }, (_, index) => path((seconds * index) / (POINTS - 1)));
}

/** Gathers one shot's record, from the tick on which it was ordered. */
export class FollowedShot {
  private readonly solved: Pick<ShotRecord, "tick" | "predictor" | "seen" | "predicted" | "steadyVelocity" | "call">;
  private readonly laid: Vec3;
  /** A point for each tick: the target's since the solve, and the shell's since its launch. */
  private readonly targetPath: Vec3[] = [];
  private readonly shellPath: Vec3[] = [];
  private ticksPastPrey = 0;
  private launch: { shell: Shell; pivot: Vec3 } | undefined;
  private end: Pick<ShotRecord, "impact" | "fall" | "endTick"> | undefined;

  constructor(
    private readonly order: TankOrder,
    { field, mount, turret }: GunnerContext,
    engagement: Engagement,
    private readonly air: Air,
  ) {
    const { settings, plan, tick } = order;
    const { track } = field.tracker(engagement.target);
    field.readMount(mount);
    this.laid = turret.direction(vec3(), mount.rotation);
    const predicted = sample(plan.time, (time) => engagement.aimedAt(time, vec3()));
    // Ranging in has moved the forecast since the solve.
    const moved = subtract(vec3(), plan.point, predicted[POINTS - 1]);
    for (const point of predicted) addScaled(point, point, moved, 1);
    const velocity = vec3();
    this.solved = {
      tick,
      predictor: settings.predictor,
      seen: { position: clone(track.position), velocity: clone(track.velocity), age: field.time - track.time },
      predicted,
      steadyVelocity: engagement.isStraight && engagement.expectation.isStraight(velocity) ? velocity : null,
      call: {
        ...ballisticsOf(settings, air, mount.shape),
        origin: clone(mount.pivot),
        inheritedVelocity: clone(mount.velocity),
        arc: engagement.arc,
      },
    };
  }

  /** Takes in the tick just stepped, and gives the record once it is whole. */
  follow({ tick, hash, units, shells, events }: SimState): ShotRecord | undefined {
    const { target, prey, plan, dueTick, shooter } = this.order;
    const centre = prey ? this.preyPosition(shells, prey) : positionOf(units, target, vec3());
    this.targetPath.push(centre);
    if (tick === dueTick) {
      const shell = flyingShells(shells).findLast((flying) => flying.plan === plan) as Shell;
      this.launch = { shell, pivot: pivotOf(units, shooter, vec3()) };
    }
    if (!this.launch) return undefined;
    const { shell, pivot } = this.launch;
    if (!this.end) {
      this.shellPath.push(shell.last?.position ?? shellPosition(shells, shell));
      const impact = events.find((event): event is Impact => event.kind === "impact" && event.shell === shell.id);
      if (impact) {
        const fall = prey
          ? subtract(vec3(), impact.point, centre)
          : toHullFrame(vec3(), units, target, impact.point, "now");
        this.end = { impact, endTick: tick, fall };
      }
    }
    if (!this.end || ((tick - dueTick) * TICK < plan.time && hash === null)) return undefined;

    const targetVelocity = prey
      ? (prey.last?.velocity ?? shellVelocity(shells, prey))
      : velocityOf(units, target, vec3());
    const delay = (dueTick - this.solved.tick) * TICK;
    const actual = sample(plan.time, (time) => this.targetAt(time, targetVelocity));
    const arrival = delay + plan.time;
    const atArrival = this.targetAt(arrival, targetVelocity);
    const lastStep = subtract(vec3(), atArrival, this.targetAt(Math.max(arrival - TICK, 0), targetVelocity));
    return {
      kind: "record",
      ...this.solved,
      ...this.end,
      plan,
      actual,
      flown: sample(this.end.impact.flightTime, (time) => pointAt(this.shellPath, time)),
      split: splitMiss({
        call: this.solved.call,
        plan,
        pivot,
        barrelLength: barrelLengthOf(units.shapes[shooter]),
        laid: this.laid,
        scattered: this.order.direction,
        targetAsPlanned: actual[POINTS - 1],
        shell: this.shellAt(shell, plan.time),
        target: atArrival,
        targetVelocity: scale(vec3(), lastStep, 1 / TICK),
      }),
    };
  }

  /** A shell that was the target is carried on, once it has ended, as if nothing had been in its way. */
  private preyPosition(shells: Shells, prey: Shell): Vec3 {
    if (!prey.last) return shellPosition(shells, prey);
    const seconds = this.ticksPastPrey++ * TICK;
    const point = addScaled(vec3(), prey.last.position, prey.last.velocity, seconds);
    point.y -= (prey.gravity * seconds * (seconds + TICK)) / 2;
    return point;
  }

  /** A run can end just before a shell was due. The target is then taken to hold its velocity. */
  private targetAt(seconds: number, velocity: Vec3): Vec3 {
    const point = pointAt(this.targetPath, seconds);
    return addScaled(point, point, velocity, Math.max(0, seconds - (this.targetPath.length - 1) * TICK));
  }

  /** A shell that ended early is carried on as if nothing had been in its way. */
  private shellAt({ last, gravity, weapon }: Shell, seconds: number): Vec3 {
    const beyond = seconds - (this.shellPath.length - 1) * TICK;
    if (beyond <= 0 || !last) return pointAt(this.shellPath, seconds);
    const drag = weapon.ignoresAir ? 0 : this.air.drag;
    return positionAt(
      { ...this.order.plan, ...this.air, start: last.position, velocity: last.velocity, gravity, drag },
      beyond,
    );
  }
}
