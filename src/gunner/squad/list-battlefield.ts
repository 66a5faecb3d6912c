import type { Path } from "../../ballistics/options.ts";
import { atan2 } from "../../math/elementary.ts";
import { type Quat, quat, standing, unrotate } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import { distanceToShape, type Shape } from "../../math/shape.ts";
import { addScaled, copy, distance, distanceSquared, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";
import { type Battlefield, type Bounds, type Ground, type MountMotion, type Tracked, Urgency } from "../battlefield.ts";
import { FollowedMount } from "../mount/pose.ts";
import * as Flag from "./flag.ts";
import type { IncomingDamage } from "./incoming-damage.ts";
import * as Row from "./row.ts";
import type { Senses } from "./sensors.ts";
import type { SquadState } from "./squad.ts";
import type { Units } from "./units.ts";

/** A target is on the ground if its centre is no higher than this many of its radii, and if it climbs from the ground */
const RIDE_HEIGHT = 2;
/** no faster than this fraction of its level speed, and these radii a second, over a moment of these seconds. */
const HUGGING = { speed: 0.3, radii: 0.5, seconds: 0.02 };

const UP = /* @__PURE__ */ vec3(0, 1, 0);
const UNTURNED = /* @__PURE__ */ quat();
const place = /* @__PURE__ */ vec3();
const course = /* @__PURE__ */ vec3();
const turned = /* @__PURE__ */ quat();
const nearby: number[] = [];

/** The battlefield of a game that lists its units afresh in each frame, as one gunner of a squad sees it. */
export class ListBattlefield implements Battlefield {
  readonly mount: FollowedMount;
  readonly extent: number = Infinity;
  readonly incoming: IncomingDamage;
  /** The id to prefer to all others. */
  focus: unknown;
  /** Whether an id is that of the gun's own body, where one list serves a whole squad. */
  isOwn: ((id: unknown) => boolean) | undefined;
  /** The ally that is the gun's own body, and the enemy that has the focus, or −1. They are found with the mount. */
  private own = -1;
  private focused = -1;
  private readonly units: Units;

  constructor(
    private readonly squad: SquadState,
    public senses: Senses,
  ) {
    this.units = squad.units;
    this.incoming = squad.incoming;
    this.mount = new FollowedMount(squad.units.space);
  }

  get time(): number {
    return this.squad.time;
  }

  get topSpeed(): number {
    return Math.max(this.units.enemies.topSpeed, this.units.allies.topSpeed);
  }

  get largestRadius(): number {
    return this.units.largestAlly;
  }

  get ground(): Ground | undefined {
    const { surroundings } = this.squad;
    return surroundings.hasGround ? surroundings : undefined;
  }

  get bounds(): Bounds | undefined {
    return this.senses.bounds;
  }

  get isCluttered(): boolean {
    const { hasGround, hasCover } = this.squad.surroundings;
    return hasGround || hasCover || this.units.allies.count > 0;
  }

  get hasUrgent(): boolean {
    return this.focused >= 0;
  }

  readMount(out: MountMotion): void {
    const { units, focus } = this;
    const { pivot, rotation, velocity, turnRate, shape } = this.mount;
    this.focused = focus === undefined || focus === null ? -1 : (units.enemies.units.get(focus) ?? -1);
    this.own = units.allies.count > 0 ? this.findOwnBody() : -1;
    copy(out.pivot, pivot);
    copy(out.velocity, velocity);
    copy(out.rotation, rotation);
    out.rotation.w = rotation.w;
    out.turnRate = turnRate;
    out.shape = this.own < 0 ? shape : units.shapes[this.own];
    if (this.own < 0) copy(out.centre, pivot);
    else this.position(this.own, out.centre);
  }

  /** A cheap look, for a gunner that has no target. */
  hasEnemyBetween(minRange: number, maxRange: number): boolean {
    const { pivot } = this.mount;
    for (const unit of this.near(pivot.x, pivot.z, maxRange, nearby, "enemies")) {
      const squared = distanceSquared(this.position(unit, place), pivot);
      if (squared <= maxRange * maxRange && squared >= minRange * minRange && this.side(unit) === "enemy") return true;
    }
    return false;
  }

  topAt(_x: number, _z: number, seconds: number): number {
    return this.units.alliesTop + this.units.allies.topSpeed * seconds;
  }

  near(x: number, z: number, reach: number, found: number[], wanted: "enemies" | "bystanders"): number[] {
    const { enemies, allies, rows } = this.units;
    return (wanted === "enemies" ? enemies : allies).near(rows, x, z, reach, found);
  }

  side(unit: number): "enemy" | "ally" | "none" {
    const { units } = this;
    if (this.isOwn?.(units.idOf(unit))) return "none";
    if (units.isListed(unit, Flag.ALIVE | Flag.ENEMY)) return "enemy";
    return unit !== this.own && units.isListed(unit, Flag.ALIVE) ? "ally" : "none";
  }

  urgency(unit: number): number {
    return unit === this.focused ? Urgency.focus : Urgency.usual;
  }

  isMissile(): boolean {
    return false;
  }

  tieBreak(unit: number): number {
    return this.units.keyOf(unit);
  }

  position(unit: number, out: Vec3): Vec3 {
    return this.units.vector(unit, Row.POSITION, out);
  }

  velocity(unit: number, out: Vec3): Vec3 {
    const { sensors } = this.squad;
    if (!this.units.isRough(unit)) return this.units.vector(unit, Row.VELOCITY, out);
    return copy(out, (this.senses.trackers.byUnit[unit] ?? sensors.exact.byUnit[unit])?.track.velocity ?? ZERO);
  }

  /** A sphere is taken to face the way that it is going, which is the way that an ally is given most room. */
  rotation(unit: number, out: Quat): Quat {
    const { units } = this;
    if (units.has(unit, Flag.HAS_ROTATION)) return Object.assign(out, units.rotations[unit]);
    if (units.has(unit, Flag.ENEMY) || !units.shapes[unit].isSphere) return Object.assign(out, UNTURNED);
    const { x, z } = this.velocity(unit, course);
    return Object.assign(out, standing(atan2(x, z), UP));
  }

  shape(unit: number): Shape {
    return this.units.shapes[unit];
  }

  health(unit: number): number {
    const health = this.units.at(unit, Row.HEALTH);
    return Number.isNaN(health) ? Infinity : health;
  }

  positionAfter(unit: number, seconds: number, out: Vec3): Vec3 {
    const known = this.squad.knownPathOf(unit);
    return (
      known?.placeAfter(seconds, out) ?? addScaled(out, this.position(unit, out), this.velocity(unit, course), seconds)
    );
  }

  courseOf(unit: number): Path {
    const { readings, sensors, time } = this.squad;
    const track = (readings.isFew(unit) && sensors.exact.byUnit[unit]?.track) || readings.glance(unit);
    const [path, age] = [extrapolate(track), time - track.time];
    return (seconds, out) => path(seconds + age, out);
  }

  isGrounded(unit: number, height: number): boolean {
    const { radius } = this.shape(unit);
    const { pull, fallingFor, climbAcceleration } = this.tracker(unit).track;
    if (!(height <= RIDE_HEIGHT * radius) || pull) return false;
    const { x, z } = this.position(unit, place);
    const velocity = this.velocity(unit, course);
    const { seconds } = HUGGING;
    const [behind, under, ahead] = [-seconds, 0, seconds].map((time) =>
      this.squad.surroundings.groundAt(x + velocity.x * time, z + velocity.z * time),
    );
    // At the top of a jump it has no climb, but it falls faster than the ground falls away.
    if (fallingFor > 0 && (behind - 2 * under + ahead) / (seconds * seconds) > climbAcceleration / 2) return false;
    const fromGround = velocity.y - (under - behind) / seconds;
    return Math.abs(fromGround) <= HUGGING.speed * norm(velocity.x, velocity.z) + HUGGING.radii * radius;
  }

  tracker(unit: number): Tracked {
    return this.squad.knownPathOf(unit) ?? this.senses.trackers.of(unit);
  }

  observe(unit: number): Tracked {
    return this.squad.knownPathOf(unit) ?? this.senses.trackers.current(unit);
  }

  forecaster(unit: number): Forecaster {
    const { trackers, createModel } = this.senses;
    return this.squad.knownPathOf(unit) ?? trackers.current(unit).forecaster(createModel);
  }

  watchedForecaster(unit: number): Forecaster {
    const { trackers, createModel } = this.senses;
    return this.squad.knownPathOf(unit) ?? trackers.watched(unit, createModel);
  }

  blocked(from: Vec3, to: Vec3): number {
    return this.squad.surroundings.blocked(from, to);
  }

  /** A game that lists its whole team lists the gun's own body too: the nearest ally whose outline the pivot is over. */
  private findOwnBody(): number {
    const { pivot } = this.mount;
    let [own, nearest] = [-1, Infinity];
    for (const unit of this.near(pivot.x, pivot.z, 2 * this.largestRadius, nearby, "bystanders")) {
      const shape = this.shape(unit);
      const range = distance(this.position(unit, place), pivot);
      if (range >= Math.min(nearest, 2 * shape.radius) || !this.units.isListed(unit, Flag.ALIVE)) continue;
      unrotate(place, this.rotation(unit, turned), subtract(place, pivot, place)).y = 0;
      if (distanceToShape(place, shape) === 0) [own, nearest] = [unit, range];
    }
    return own;
  }
}
