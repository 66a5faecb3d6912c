import { copy, distance, lerp, vec3 } from "../math/vec3.ts";
import type { Path, VectorLike } from "./options.ts";
import { notNegative, positive, readVector, reject } from "./validate.ts";

export type WaypointOptions = {
  waypoints: readonly VectorLike[];
  /** m/s. */
  speed: number;
  /** Metres already travelled from the first waypoint. */
  travelled?: number;
  /** Whether the last waypoint leads back to the first. Otherwise the target stops there. */
  loop?: boolean;
};

/** The path of a target that follows straight lines between waypoints at a steady speed. */
export function pathAlong(options: WaypointOptions): Path {
  const { waypoints, loop } = options;
  if (!Array.isArray(waypoints) || waypoints.length === 0)
    reject("waypoints", "a list of one or more vectors", waypoints);
  const speed = positive(options.speed, "speed");
  const travelled = notNegative(options.travelled ?? 0, "travelled");
  const points = waypoints.map((point, index) => readVector(vec3(), point, `waypoints[${index}]`));
  if (loop) points.push(points[0]);
  const marks = [0];
  for (let leg = 1; leg < points.length; leg++) marks.push(marks[leg - 1] + distance(points[leg - 1], points[leg]));
  const total = marks[marks.length - 1];

  return (time, out = vec3()) => {
    const gone = Math.max(travelled + speed * time, 0);
    const along = loop && total > 0 ? gone % total : gone;
    if (along >= total) return copy(out, points[points.length - 1]);
    const leg = marks.findIndex((mark) => mark > along);
    return lerp(out, points[leg - 1], points[leg], (along - marks[leg - 1]) / (marks[leg] - marks[leg - 1]));
  };
}
