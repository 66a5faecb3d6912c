import type { Path } from "../../ballistics/options.ts";
import { type Battlefield, type Bounds, type Ground, type MountMotion, Urgency } from "../../gunner/battlefield.ts";
import type { IncomingDamage } from "../../gunner/squad/incoming-damage.ts";
import type { Readings, Trackers } from "../../gunner/squad/sensors.ts";
import type { Quat } from "../../math/quat.ts";
import { norm, toDegrees } from "../../math/scalar.ts";
import type { Shape } from "../../math/shape.ts";
import { addScaled, copy, distance, lerp, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";
import type { Tracker } from "../../tracking/tracker.ts";
import { pivotOf, positionOf, rotationOf, speedOf, turnOf, velocityOf } from "../state/motion.ts";
import { seenPositionOf, seenRotationOf, seenVelocityOf } from "../state/seen.ts";
import { isAlive, isPresent, unitsNear } from "../state/units.ts";
import { StaleVelocity } from "./bugs.ts";
import type { GunnerSettings } from "./settings.ts";
import type { GunneryState, Scenery } from "./state.ts";
import type { Visibility } from "./visibility.ts";

/** What a tank's gunner is given to see with. */
export type Equipment = {
  bounds: Bounds | undefined;
  visibility: Visibility | undefined;
  targets: GunnerSettings["targets"];
  incoming: IncomingDamage;
  enemies: Trackers;
  readings: Readings;
  createModel: ModelFactory;
  bugs: GunnerSettings["bugs"];
  /** For a gunner that fires into cover to break it: its blast's radius, in metres. */
  breachRadius?: number;
};

/** How far above the ground beside it a hull on a slope can reach, as a multiple of its radius. */
const TILTED_HEIGHT = 1.5;
/** Metres, for rounding and for a hull that has just been jolted. */
const SWERVE_MARGIN = 1;

const course = vec3();

/** The arena as one tank's gunner sees it. A unit is a tank's index. */
export class TankBattlefield implements Battlefield {
  readonly extent: number;
  readonly largestRadius: number;
  readonly ground: Ground;
  readonly bounds: Bounds | undefined;
  readonly incoming: IncomingDamage;
  readonly isCluttered = true;
  protected readonly visibility: Visibility | undefined;
  private readonly engagesGround: boolean;
  private readonly engagesAir: boolean;
  private readonly team: number;
  private readonly enemies: Trackers;
  private readonly readings: Readings;
  private readonly createModel: ModelFactory;
  private readonly breachRadius: number | undefined;
  private readonly forgetsOwnVelocity: boolean;
  private readonly stale: StaleVelocity | undefined;

  constructor(
    protected readonly arena: GunneryState,
    private readonly scenery: Scenery,
    readonly tank: number,
    { bounds, visibility, targets, incoming, enemies, readings, createModel, bugs, breachRadius }: Equipment,
  ) {
    this.extent = scenery.size;
    this.largestRadius = arena.units.largestRadius;
    this.ground = scenery;
    this.bounds = bounds;
    this.visibility = visibility;
    this.engagesGround = targets.includes("ground");
    this.engagesAir = targets.includes("air");
    this.incoming = incoming;
    this.team = arena.units.teams[tank];
    this.enemies = enemies;
    this.readings = readings;
    this.createModel = createModel;
    this.breachRadius = breachRadius;
    this.forgetsOwnVelocity = bugs.forgetsOwnVelocity;
    this.stale = bugs.staleVelocity > 0 ? new StaleVelocity(bugs.staleVelocity) : undefined;
  }

  get time(): number {
    return this.arena.tick * TICK;
  }

  get topSpeed(): number {
    return this.arena.units.topSpeed;
  }

  get hasUrgent(): boolean {
    return false;
  }

  topAt(x: number, z: number): number {
    const { top, largestRadius, areAllGrounded } = this.arena.units;
    const onGround = this.scenery.isLevel ? top : this.scenery.groundAt(x, z) + TILTED_HEIGHT * largestRadius;
    return areAllGrounded ? onGround : Math.max(top, onGround);
  }

  readMount(out: MountMotion): void {
    const { tank } = this;
    const { units } = this.arena;
    positionOf(units, tank, out.centre);
    pivotOf(units, tank, out.pivot);
    rotationOf(units, tank, out.rotation);
    if (this.forgetsOwnVelocity) copy(out.velocity, ZERO);
    else velocityOf(units, tank, out.velocity);
    out.turnRate = toDegrees(turnOf(units, tank)) * TICKS_PER_SECOND;
    out.shape = units.shapes[tank];
  }

  near(x: number, z: number, reach: number, found: number[]): number[] {
    return unitsNear(this.arena.units, x, z, reach, found);
  }

  side(tank: number): "enemy" | "ally" | "wreck" | "none" {
    const { units } = this.arena;
    if (!isAlive(units, tank)) return isPresent(units, tank) ? "wreck" : "none";
    if (units.teams[tank] === this.team) return tank === this.tank ? "none" : "ally";
    const engages = units.grounded[tank] === 1 ? this.engagesGround : this.engagesAir;
    return engages && (this.visibility?.sees(this.tank, tank) ?? true) ? "enemy" : "none";
  }

  urgency(_tank: number): number {
    return Urgency.usual;
  }

  isMissile(_tank: number): boolean {
    return false;
  }

  tieBreak(tank: number): number {
    return this.arena.units.ranks[tank] ?? tank;
  }

  position(tank: number, out: Vec3): Vec3 {
    return seenPositionOf(this.arena.units, tank, out);
  }

  velocity(tank: number, out: Vec3): Vec3 {
    return seenVelocityOf(this.arena.units, tank, out);
  }

  rotation(tank: number, out: Quat): Quat {
    return seenRotationOf(this.arena.units, tank, out);
  }

  shape(tank: number): Shape {
    return this.arena.units.shapes[tank];
  }

  health(tank: number): number {
    const { invulnerable, health } = this.arena.units;
    return invulnerable[tank] ? Infinity : health[tank];
  }

  positionAfter(tank: number, seconds: number, out: Vec3): Vec3 {
    return addScaled(out, this.position(tank, out), this.velocity(tank, course), seconds);
  }

  /** Allies report their own motion, so it has no noise or delay. */
  courseOf(tank: number): Path {
    const { ground } = this;
    const track = this.readings.glance(tank);
    const path = extrapolate(track);
    if (!track.grounded) return path;
    const rideHeight = track.position.y - ground.groundAt(track.position.x, track.position.z);
    return (time, out) => {
      path(time, out);
      out.y = ground.groundAt(out.x, out.z) + rideHeight;
      return out;
    };
  }

  swerveOf(tank: number, seconds: number): number {
    const { units } = this.arena;
    if (units.grounded[tank] === 0 || (units.hasRecordings && units.playbacks.has(tank))) return Infinity;
    const { x, z } = velocityOf(units, tank, course);
    const [speed, along] = [norm(x, z), speedOf(units, tank)];
    const slip = Math.sqrt(Math.max(0, speed * speed - along * along));
    const turnRate = Math.abs(turnOf(units, tank)) / TICK;
    const gain = units.velocityChanges[tank] / TICK + turnRate * slip;
    return SWERVE_MARGIN + slip * seconds + ((gain + turnRate * (speed + gain * seconds)) * seconds * seconds) / 2;
  }

  isGrounded(tank: number): boolean {
    return this.tracker(tank).track.grounded;
  }

  observe(tank: number): Tracker {
    return this.enemies.current(tank);
  }

  tracker(tank: number): Tracker {
    return this.enemies.of(tank);
  }

  forecaster(tank: number): Forecaster {
    const forecaster = this.enemies.current(tank).forecaster(this.createModel);
    return this.stale?.wrap(tank, forecaster) ?? forecaster;
  }

  watchedForecaster(tank: number): Forecaster {
    const forecaster = this.enemies.watched(tank, this.createModel);
    return this.stale?.wrap(tank, forecaster) ?? forecaster;
  }

  blocked(from: Vec3, to: Vec3): number {
    const fraction = this.scenery.blocked(from, to);
    if (fraction < 0 || this.breachRadius === undefined) return fraction;
    const burst = lerp(vec3(), from, to, fraction);
    return this.endangersTeam(burst, this.breachRadius)
      ? fraction
      : (this.scenery.blockedForGood?.(from, to) ?? fraction);
  }

  private endangersTeam(burst: Vec3, radius: number): boolean {
    const { units } = this.arena;
    const isHarmed = (tank: number): boolean =>
      distance(burst, positionOf(units, tank, vec3())) < radius + units.shapes[tank].radius;
    return this.near(burst.x, burst.z, radius + this.largestRadius, []).some(
      (tank) => units.teams[tank] === this.team && isAlive(units, tank) && isHarmed(tank),
    );
  }
}
