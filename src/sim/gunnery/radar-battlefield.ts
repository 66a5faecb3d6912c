import { Urgency } from "../../gunner/battlefield.ts";
import type { Quat } from "../../math/quat.ts";
import { quat } from "../../math/quat.ts";
import type { Shape } from "../../math/shape.ts";
import { addScaled, copy, distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";
import type { Tracker } from "../../tracking/tracker.ts";
import { positionOf } from "../state/motion.ts";
import type { RadarContact, ShellRadar } from "./shell-radar.ts";
import type { GunneryState, Scenery } from "./state.ts";
import { type Equipment, TankBattlefield } from "./tank-battlefield.ts";

/** Seconds from now at which a shell may be within reach, for the gun to start turning towards it. */
const WARNINGS = [0, 1, 2, 3];

const here = vec3();
const there = vec3();

/** Whatever a gunner's predictor, a shell is taken to keep its acceleration, which is as sure as a lap. */
const ballistic: ModelFactory = (track) => ({ forecast: () => ({ path: extrapolate(track), repeats: true }) });

/** The arena as a point-defence gunner sees it: the shells on its radar are enemies too, numbered after the tanks. */
export class RadarBattlefield extends TankBattlefield {
  constructor(
    arena: GunneryState,
    scenery: Scenery,
    tank: number,
    equipment: Equipment,
    readonly radar: ShellRadar,
    private readonly maxRange: number,
  ) {
    super(arena, scenery, tank, equipment);
  }

  override get hasUrgent(): boolean {
    return this.radar.contacts.size > 0;
  }

  override near(x: number, z: number, reach: number, found: number[]): number[] {
    super.near(x, z, reach, found);
    for (const unit of this.radar.contacts.keys()) found.push(unit);
    return found;
  }

  override side(unit: number): "enemy" | "ally" | "wreck" | "none" {
    if (this.isTank(unit)) return super.side(unit);
    const contact = this.radar.contacts.get(unit);
    return contact?.isKnown && this.comesInReach(contact) ? "enemy" : "none";
  }

  override urgency(unit: number): number {
    if (this.isTank(unit)) return Urgency.usual;
    return this.radar.contacts.get(unit)?.isThreat ? Urgency.threat : Urgency.harmless;
  }

  override isMissile(unit: number): boolean {
    return !this.isTank(unit);
  }

  override position(unit: number, out: Vec3): Vec3 {
    return this.isTank(unit) ? super.position(unit, out) : copy(out, this.tracker(unit).track.position);
  }

  override velocity(unit: number, out: Vec3): Vec3 {
    return this.isTank(unit) ? super.velocity(unit, out) : copy(out, this.tracker(unit).track.velocity);
  }

  override rotation(unit: number, out: Quat): Quat {
    return this.isTank(unit) ? super.rotation(unit, out) : Object.assign(out, quat());
  }

  override shape(unit: number): Shape {
    return this.isTank(unit) ? super.shape(unit) : this.tracker(unit).track.shape;
  }

  override health(unit: number): number {
    return this.isTank(unit) ? super.health(unit) : 1;
  }

  override tracker(unit: number): Tracker {
    return this.isTank(unit) ? super.tracker(unit) : (this.radar.contacts.get(unit) as RadarContact).tracker;
  }

  override observe(unit: number): Tracker {
    return this.isTank(unit) ? super.observe(unit) : this.tracker(unit);
  }

  override forecaster(unit: number): Forecaster {
    return this.isTank(unit) ? super.forecaster(unit) : this.tracker(unit).forecaster(ballistic);
  }

  override watchedForecaster(unit: number): Forecaster {
    return this.isTank(unit) ? super.watchedForecaster(unit) : this.forecaster(unit);
  }

  private isTank(unit: number): boolean {
    return unit < this.arena.units.count;
  }

  private comesInReach({ tracker: { track } }: RadarContact): boolean {
    if (this.visibility && !this.visibility.seesPoint(this.tank, track.position)) return false;
    positionOf(this.arena.units, this.tank, here);
    const isInReach = (seconds: number): boolean => {
      addScaled(there, track.position, track.velocity, seconds).y += (track.climbAcceleration * seconds * seconds) / 2;
      return distance(here, there) <= this.maxRange;
    };
    return WARNINGS.some(isInReach);
  }
}
