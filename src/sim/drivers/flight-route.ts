import { atan2 } from "../../math/elementary.ts";
import { clamp, norm, toRadians, wrapAngle } from "../../math/scalar.ts";
import { addScaled, clone, distance, lerp, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { heightOf, type Place, spotOf } from "../place.ts";
import type { Driver, DriverContext } from "./driver.ts";

// A marker runs along the legs at a steady speed, and the flyer is at the marker's mean place over a window of time.
// That rounds every corner, bounds the acceleration, and makes each lap the same as the last.

/** m/s², for pulling away and for braking. Turning straight back takes up to twice this. */
const THRUST = 6;
/** Metres: about the most by which a corner is cut. */
const CUT = 2;
/** Radians a second at which the nose swings, and the m/s below which it stays as it is. */
const YAW_RATE = toRadians(150);
const HOVERING = 0.3;

/** Where the marker is at a time, in seconds. */
type Key = { time: number; point: Vec3 };

function pointOf(given: Place): Vec3 {
  const { x, z } = spotOf(given);
  return vec3(x, heightOf(given), z);
}

function wayBetween(from: Vec3, to: Vec3): Vec3 {
  return scale(vec3(), subtract(vec3(), to, from), 1 / (distance(from, to) || 1));
}

/** Reads the marker's place at times that never go back. */
function markerOn(keys: Iterator<Key, void>): (time: number, out: Vec3) => Vec3 {
  let from = keys.next().value as Key;
  let to = keys.next().value;
  return (time, out) => {
    while (to && to.time < time) [from, to] = [to, keys.next().value];
    const fraction = to ? clamp((time - from.time) / (to.time - from.time) || 0, 0, 1) : 0;
    return lerp(out, from.point, (to ?? from).point, fraction);
  };
}

/** Flies through waypoints: once, or with `loop` round and round, hovering at each for `pause` seconds if that is not 0. */
export function flyRoute(
  start: DriverContext["start"],
  waypoints: Place[],
  speed: number,
  loop?: { pause: number },
): Driver {
  const points = waypoints.map(pointOf);
  const origin = vec3(start.x, start.height, start.z);
  const first = speed > 0 ? points.findIndex((point) => distance(point, origin) > 0) : -1;
  const window = Math.max(speed / THRUST, TICK);
  const pointAfter = (index: number): Vec3 | undefined => points[loop ? (index + 1) % points.length : index + 1];

  /** Seconds that the marker waits at a corner, which slows the flyer for it. */
  function dwell(before: Vec3, corner: Vec3, after: Vec3): number {
    if (loop?.pause) return window + loop.pause;
    const swerve = speed * distance(wayBetween(before, corner), wayBetween(corner, after));
    return Math.max(0, window - Math.sqrt((8 * window * CUT) / swerve));
  }

  function* keys(): Generator<Key, void> {
    if (first < 0) return yield { time: 0, point: origin };
    // It starts at speed if its first leg has room for that, and otherwise from a hover.
    const runUp = distance(origin, points[first]) >= (speed * window) / 2 ? window / 2 : 0;
    let point = addScaled(vec3(), origin, wayBetween(origin, points[first]), -speed * runUp);
    let time = runUp > 0 ? -runUp : window / 2;
    yield { time, point };
    for (let index = first; ; index++) {
      const [corner, after] = [points[index % points.length], pointAfter(index)];
      time += Math.max(distance(point, corner) / speed, TICK / points.length);
      yield { time, point: corner };
      if (!after) return;
      time += dwell(point, corner, after);
      yield { time, point: corner };
      point = corner;
    }
  }

  const [leading, trailing] = [markerOn(keys()), markerOn(keys())];
  const flightPath = { position: clone(origin), velocity: vec3() };
  const { position, velocity } = flightPath;
  const [ahead, behind] = [vec3(), vec3()];
  function readVelocity(time: number): void {
    subtract(velocity, leading(time + window / 2, ahead), trailing(time - window / 2, behind));
    scale(velocity, velocity, 1 / window);
  }

  readVelocity(0);
  const way = wayBetween(origin, points[first] ?? origin);
  const heading = norm(way.x, way.z) > 0 ? atan2(way.x, way.z) : start.heading;
  const controls = { heading, speed: norm(velocity.x, velocity.z), height: origin.y };
  let ticks = 0;
  const end = points[points.length - 1];
  return {
    controls,
    flightPath,
    hasArrived: loop ? undefined : () => distance(ahead, end) < 1e-6 && distance(position, end) < CUT,
    steer() {
      if (ticks > 0) addScaled(position, position, velocity, TICK);
      readVelocity((ticks++ + 0.5) * TICK);
      controls.speed = norm(velocity.x, velocity.z);
      controls.height = position.y;
      if (controls.speed < HOVERING) return;
      const turn = wrapAngle(atan2(velocity.x, velocity.z) - controls.heading);
      controls.heading += clamp(turn, -YAW_RATE * TICK, YAW_RATE * TICK);
    },
  };
}
