import { cos, sin } from "../math/elementary.ts";
import { clamp, norm } from "../math/scalar.ts";
import { addScaled, clone, distance, dot, length, scale, set, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { Track } from "./track.ts";

/** Whoever is aiming. Few predictors need its line of fire, so that is worked out only if one asks. */
export type Shooter = { lineOfFire(): LineOfFire };

/** A place as the arriving shell sees it: metres to the right of the line of fire, and above it. */
export type Bearing = { across: number; up: number };

/** A target's outline at such a place. */
export type Footprint = Bearing & { halfWidth: number; halfHeight: number };

/** Metres. Nothing is smaller or nearer than this, so that nothing is divided by zero. */
const LEAST_SIZE = 1e-3;
/** The shortest and the longest flight to where a target goes, as fractions of the flight to where it is. */
export const FLIGHTS = { shortest: 0.3, longest: 3 };
/** Seconds over which the velocity at the end of a path is measured, as a fraction of the flight. */
const LAST_MOMENT = 0.01;

const offset = /* @__PURE__ */ vec3();
const later = /* @__PURE__ */ vec3();

/** 0 to 1: how surely a shell at `aim` meets a footprint. It is ½ at the edge, which stands for all the small errors. */
export function overlap(aim: Bearing, { across, up, halfWidth, halfHeight }: Footprint): number {
  const aside = (aim.across - across) / halfWidth;
  const above = (aim.up - up) / halfHeight;
  const x = aside * aside;
  const y = above * above;
  return 1 / ((1 + x * (0.25 + 0.75 * x)) * (1 + y * (0.25 + 0.75 * y)));
}

/**
 * The line from a gun to a target, and how shells fired along it now would arrive: when, and how steeply. One known shot
 * stands for those to every place that the target can reach.
 */
export class LineOfFire {
  readonly origin: Vec3;
  /** Where the known shot is aimed. */
  readonly aim: Vec3;
  /** Metres to the target, and the seconds that a shell takes to where it is now. */
  readonly range: number;
  readonly flight: number;
  /** Level unit vectors: to the right of the line, and away from the gun. */
  readonly right: Vec3;
  readonly away: Vec3;
  /** Of the angle by which a shell comes down more steeply than the line of sight. */
  readonly dropSine: number;
  readonly dropCosine: number;
  private readonly sight: Vec3;
  private readonly above: Vec3;
  /** Seconds of flight for each further metre. A lob takes about as long wherever it goes. */
  readonly slope: number;
  private readonly shellSpeed: number;
  /** The part of the target's length that lies across the line, 0 to 1. */
  private readonly sideOn: number;

  /** The shot leaves at time `firedAt`, and reaches `point` after `time` seconds with the velocity `arrival`. */
  constructor(
    private readonly track: Track,
    origin: Vec3,
    readonly firedAt: number,
    { point, time }: { point: Vec3; time: number },
    arrival: Vec3,
  ) {
    this.origin = clone(origin);
    this.aim = clone(point);
    const { x, y, z } = subtract(offset, track.position, origin);
    const level = norm(x, z);
    this.range = Math.max(length(offset), LEAST_SIZE);
    this.away = level > 0 ? vec3(x / level, 0, z / level) : vec3(0, 0, 1);
    this.right = vec3(this.away.z, 0, -this.away.x);
    this.sight = scale(vec3(), offset, 1 / this.range);
    this.above = addScaled(vec3(), vec3(0, level / this.range, 0), this.away, -y / this.range);
    this.shellSpeed = length(arrival) || 1;
    const reach = Math.max(length(subtract(offset, point, origin)), LEAST_SIZE);
    const fall = offset.y * norm(arrival.x, arrival.z) - arrival.y * norm(offset.x, offset.z);
    this.dropSine = clamp(fall / (reach * this.shellSpeed), -1, 1);
    this.dropCosine = Math.sqrt(1 - this.dropSine * this.dropSine);
    this.slope = (time / reach) * this.dropCosine * this.dropCosine;
    this.flight = time + (this.range - reach) * this.slope;
    this.sideOn = Math.abs(this.right.x * sin(track.heading) + this.right.z * cos(track.heading));
  }

  /** The time at which a shell that is aimed at this place gets there. */
  timeAt(point: Vec3): number {
    const { flight } = this;
    const seconds = flight + (distance(point, this.origin) - this.range) * this.slope;
    return this.firedAt + clamp(seconds, FLIGHTS.shortest * flight, FLIGHTS.longest * flight);
  }

  /** Where and when a shell would meet a target whose place at each time is given, and its outline then. */
  meet(placeAt: (time: number, out: Vec3) => Vec3): Footprint & { point: Vec3; time: number } {
    const point = vec3();
    let time = this.firedAt + this.flight;
    for (let round = 0; round < 3; round++) time = this.timeAt(placeAt(time, point));
    const moment = LAST_MOMENT * this.flight || LEAST_SIZE;
    subtract(later, placeAt(time + moment, later), placeAt(time, point));
    const { across, up, halfWidth, halfHeight } = this.footprint(point, scale(later, later, 1 / moment));
    return { across, up, halfWidth, halfHeight, point, time };
  }

  /** A flat shot forgives an error in range, and a lob does not. */
  bearing(point: Vec3): Bearing {
    const { range } = this;
    const reach = Math.max(length(subtract(offset, point, this.origin)), LEAST_SIZE);
    return {
      across: (dot(offset, this.right) * range) / reach,
      up: ((dot(offset, this.above) * range) / reach) * this.dropCosine + (reach - range) * this.dropSine,
    };
  }

  /** A target that crosses is wider than it looks, since it moves while the shell passes through. */
  footprint(point: Vec3, velocity: Vec3): Footprint {
    const { across, up } = this.bearing(point);
    const { half, isSphere } = this.track.shape;
    const reach = Math.max(length(offset), LEAST_SIZE);
    const cosine = Math.max(dot(offset, this.sight) / reach, FLIGHTS.shortest);
    set(offset, offset.z, 0, -offset.x);
    const crossing = Math.abs(dot(velocity, offset)) / (length(offset) || 1);
    const speed = norm(velocity.x, velocity.z);
    const sideOn = speed * this.flight > half.x ? Math.min(crossing / speed, 1) : this.sideOn;
    const endOn = Math.sqrt(Math.max(0, 1 - sideOn * sideOn));
    const width = isSphere ? half.x : sideOn * half.z + endOn * half.x;
    const depth = isSphere ? 0.4 * half.x : (half.x * half.z) / (width || 1);
    const height = isSphere ? half.y : half.y * this.dropCosine + depth * Math.abs(this.dropSine);
    const smear = (depth * crossing * this.dropCosine) / this.shellSpeed;
    const halfWidth = Math.max(((width + smear) * this.range * cosine) / reach, LEAST_SIZE);
    return { across, up, halfWidth, halfHeight: Math.max(height, LEAST_SIZE) };
  }
}
