import type { Quat } from "../../math/quat.ts";
import { quat } from "../../math/quat.ts";
import type { Shape } from "../../math/shape.ts";
import { addScaled, copy, distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import { turn } from "../../tracking/predictors/turn.ts";
import type { Tracker } from "../../tracking/tracker.ts";
import { positionOf } from "../state/motion.ts";
import type { ArmedGunnerSettings } from "../weapons/registry.ts";
import type { RadarContact, ShellRadar } from "./shell-radar.ts";
import type { GunneryState, Scenery } from "./state.ts";
import { type Equipment, TankBattlefield } from "./tank-battlefield.ts";

/** Seconds from now at which a shell may be within reach, for the gun to start turning towards it. */
const WARNINGS = [0, 1, 2, 3];

const here = vec3();
const there = vec3();

/**
 * The arena as a point-defence gunner sees it: its enemies are the shells on its radar, numbered after the tanks, and
 * the tanks are only there to be kept clear of. Whatever its predictor, a shell is taken to keep its acceleration.
 */
export class ShellBattlefield extends TankBattlefield {
  /** Whether shells that threaten nobody count as enemies. */
  takesHarmless = false;

  constructor(
    arena: GunneryState,
    scenery: Scenery,
    tank: number,
    equipment: Equipment,
    readonly radar: ShellRadar,
    readonly settings: ArmedGunnerSettings,
  ) {
    super(arena, scenery, tank, { ...equipment, bounds: undefined, targets: [], breachRadius: undefined });
  }

  override near(x: number, z: number, reach: number, found: number[]): number[] {
    super.near(x, z, reach, found);
    for (const unit of this.radar.contacts.keys()) found.push(unit);
    return found;
  }

  override side(unit: number): "enemy" | "ally" | "wreck" | "none" {
    if (this.isTank(unit)) return super.side(unit);
    const contact = this.radar.contacts.get(unit);
    if (!(contact?.isKnown && (contact.isThreat || this.takesHarmless))) return "none";
    const isCovered = this.settings.checks.overkill && this.incoming.isDoomed(unit, 1, this.time);
    return !isCovered && this.comesInReach(contact) ? "enemy" : "none";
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

  /** The gunner's own check for overkill is not needed: a shell that rounds are likely to stop is no enemy. */
  override health(): number {
    return Infinity;
  }

  override tracker(unit: number): Tracker {
    return (this.radar.contacts.get(unit) as RadarContact).tracker;
  }

  override forecaster(unit: number): Forecaster {
    return this.tracker(unit).forecaster(turn);
  }

  override watchedForecaster(unit: number): Forecaster {
    return this.forecaster(unit);
  }

  private isTank(unit: number): boolean {
    return unit < this.arena.units.count;
  }

  private comesInReach({ tracker: { track } }: RadarContact): boolean {
    if (this.visibility && !this.visibility.seesPoint(this.tank, track.position)) return false;
    positionOf(this.arena.units, this.tank, here);
    const isInReach = (seconds: number): boolean => {
      addScaled(there, track.position, track.velocity, seconds).y += (track.climbAcceleration * seconds * seconds) / 2;
      return distance(here, there) <= (this.settings.maxRange ?? Infinity);
    };
    return WARNINGS.some(isInReach);
  }
}
