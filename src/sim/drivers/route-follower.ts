import { TICK } from "../../protocol/rules.ts";
import { type Spot, spotDistance } from "../navigation/geometry.ts";
import type { Navigator } from "../navigation/navigator.ts";
import type { Search } from "../navigation/search-queue.ts";
import type { Corner } from "../navigation/smoothing.ts";
import { type Controls, type Manoeuvre, type Pose, type Pursuit, throttle } from "./driver.ts";
import { approachSpeed, brakingDistance, cornerSpeed, isHeldUp, pursue } from "./steering.ts";

/** Where to drive. With `onward`, the tank drives through: next to `spot`, and at no more than `speed` m/s. */
type Destination = { spot: Spot; onward?: { spot: Spot; speed: number } };

/** What a search may cost: the metres beyond braking distance within which it counts standing tanks, and its cells. */
export type SearchLimits = { sight: number; mostCells: number };

/** Metres within which a destination counts as reached. */
export const REACHED = 3;
/** Metres within which a corner counts as passed, and by which a hull may swing wide of it, beyond its `room`. */
const CORNER_SLACK = 0.6;
/** Metres before the end of a route that falls short at which it stops: there its nose would touch the obstacle. */
const STANDOFF = 2;
/** Metres of its route that it checks, beyond its braking distance. */
const LOOK_AHEAD = 15;
/** Seconds between checks of the route. */
const LOOK_INTERVAL = 0.5;
/** Seconds between looks at a search that it has stopped to wait for. */
const SEARCH_INTERVAL = 0.1;
/** Seconds before it searches again from the end of a route that fell short. The wait doubles each time. */
const FIRST_RETRY = 1;
const LAST_RETRY = 16;
/** Seconds of getting nowhere before it backs off, and of backing off; and the m/s at which it does. */
const STUCK = 1.2;
const BACK_OFF = 1.3;
const REVERSE_SPEED = 3;

function holdFor(seconds: number, pursuit?: Pursuit): Manoeuvre {
  return { ticks: Math.max(0, Math.floor(seconds / TICK)), turn: 0, gain: 0, pursuit };
}

/** Drives a tank to a destination: plans a route, follows it at a speed that fits, and replans when it is blocked. */
export class RouteFollower {
  private destination: Destination | undefined;
  private search: Search<Corner[]> | undefined;
  private route: Corner[] = [];
  /** m/s: the most at each corner of the route, for its bend and for all that follows. */
  private limits: number[] = [];
  private isComplete = true;
  private mustPlan = false;
  /** Seconds. */
  private untilLook = 0;
  private retry = FIRST_RETRY;
  private stuck = 0;
  private backing = 0;

  /** `cruise` is in m/s. */
  constructor(
    private readonly controls: Controls,
    private readonly navigator: Navigator,
    private readonly cruise: number,
    private readonly searchLimits: SearchLimits,
  ) {}

  /** Whether its route ends short of the destination. */
  get fallsShort(): boolean {
    return !this.isComplete;
  }

  /** Whether it has no route left to drive, and is not looking for one. */
  get isIdle(): boolean {
    return this.route.length === 0 && !this.search && !this.mustPlan;
  }

  get isBacking(): boolean {
    return this.backing > 0;
  }

  /** With no destination it brakes to a stop. */
  goTo(destination: Destination | undefined): void {
    this.destination = destination;
    if (this.search) this.search.isWanted = false;
    this.search = undefined;
    this.route = [];
    this.isComplete = true;
    this.mustPlan = destination !== undefined;
    this.retry = FIRST_RETRY;
  }

  /** `elapsed` is the ticks since the last call. It gives a hold while the tank stands, and a pursuit of the next corner. */
  steer(pose: Pose, elapsed: number): Manoeuvre | undefined {
    const { controls } = this;
    this.untilLook -= elapsed * TICK;
    if (this.backOff(pose)) return undefined;
    if (this.destination) this.plan(pose, this.destination);
    const { route, limits } = this;
    while (route.length > 0 && spotDistance(pose, route[0]) < this.passingDistance()) {
      route.shift();
      limits.shift();
    }
    if (route.length === 0) {
      controls.speed = throttle(controls.speed, 0);
      if (controls.speed !== 0) return undefined;
      if (this.search) return holdFor(SEARCH_INTERVAL);
      return holdFor(this.destination ? Math.min(this.untilLook, LOOK_INTERVAL) : LOOK_INTERVAL);
    }
    const lead = this.passingDistance() - (limits[0] > 0 ? 0 : CORNER_SLACK);
    const near = route.length > 1 ? this.passingDistance() : REACHED + CORNER_SLACK;
    const pursuit = { x: route[0].x, z: route[0].z, cruise: this.cruise, limit: limits[0], lead, near };
    pursue(controls, pose, pursuit);
    return this.stuck === 0 ? holdFor(this.untilLook, pursuit) : undefined;
  }

  private passingDistance(): number {
    if (this.route.length > 1) return CORNER_SLACK + this.route[0].room;
    return CORNER_SLACK + (this.isComplete ? 0 : STANDOFF);
  }

  /** Reverses for a moment when the hull has been held up, and says whether it is doing so. */
  private backOff(pose: Pose): boolean {
    const { controls } = this;
    const isHeld = this.route.length > 0 && isHeldUp(controls, pose);
    this.stuck = isHeld ? this.stuck + TICK : 0;
    if (this.stuck > STUCK) {
      this.backing = BACK_OFF;
      this.goTo(this.destination);
    }
    if (this.backing <= 0) return false;
    this.backing -= TICK;
    controls.speed = this.backing > 0 ? -REVERSE_SPEED : 0;
    return true;
  }

  private plan(pose: Pose, destination: Destination): void {
    const { navigator, searchLimits } = this;
    if (!this.search && (this.mustPlan || (this.untilLook <= 0 && this.needsNewRoute(pose)))) {
      this.mustPlan = false;
      const sight = searchLimits.sight + brakingDistance(this.controls.speed);
      this.search = navigator.search({ x: pose.x, z: pose.z }, destination.spot, sight, searchLimits.mostCells);
    }
    if (this.search?.result) this.adopt(pose, this.search.result, destination);
    // A long search takes several ticks, and it brakes meanwhile.
    else if (this.search) this.route = [];
  }

  private needsNewRoute(pose: Pose): boolean {
    this.untilLook = LOOK_INTERVAL;
    if (this.route.length > 0)
      return !this.navigator.isPassable(pose, this.route, LOOK_AHEAD + brakingDistance(this.controls.speed));
    return !this.isComplete || (this.destination !== undefined && spotDistance(pose, this.destination.spot) >= REACHED);
  }

  private adopt(pose: Pose, route: Corner[], { spot, onward }: Destination): void {
    const end = route.at(-1) ?? pose;
    this.search = undefined;
    this.route = route;
    this.isComplete = spotDistance(end, spot) < REACHED - CORNER_SLACK;
    this.untilLook = LOOK_INTERVAL;
    if (!this.isComplete && spotDistance(pose, end) < REACHED) {
      this.untilLook = this.retry;
      this.retry = Math.min(2 * this.retry, LAST_RETRY);
    }
    this.limits = route.map(() => 0);
    for (let at = route.length - 1; at >= 0; at--) {
      const [before, corner, after] = [route[at - 1] ?? pose, route[at], route[at + 1]];
      if (after) {
        const ahead = approachSpeed(this.limits[at + 1], spotDistance(corner, after));
        this.limits[at] = Math.min(ahead, cornerSpeed(before, corner, after, CORNER_SLACK + corner.room / 2));
      } else if (onward && this.isComplete) {
        this.limits[at] = Math.min(onward.speed, cornerSpeed(before, corner, onward.spot, REACHED));
      }
    }
  }
}
