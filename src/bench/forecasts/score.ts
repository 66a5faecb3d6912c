import { distance, vec3 } from "../../math/vec3.ts";
import { Course } from "../../runner/evaluate/course.ts";
import { createTracker } from "../../tracking/create-tracker.ts";
import type { PredictorName } from "../../tracking/predictors/registry.ts";
import type { Judged } from "./calibration.ts";

/** A forecast for `seconds` ahead is right if it is within `radius` metres. */
export type ForecastTask = { seconds: number; radius: number };

/** Seconds: before the first forecast, and between one and the next. */
const WARM_UP = 2;
const INTERVAL = 0.45;
/** A mover is moving if it has gone this many radii in this many seconds. */
const MOVING = { radii: 0.5, seconds: 1 };

/** Shows a new tracker one unbroken run of t, x, y, z samples, and judges its forecasts at moments of movement. */
export function judgeForecasts(
  segment: Float64Array,
  predictor: PredictorName,
  { seconds, radius }: ForecastTask,
): Judged[] {
  const course = new Course(segment, radius);
  const tracker = createTracker({ predictor, radius });
  const end = course.timeOf(course.count - 1) - seconds;
  const judged: Judged[] = [];
  for (let index = 0, next = course.timeOf(0) + WARM_UP; course.timeOf(index) <= end; index++) {
    const time = course.timeOf(index);
    const position = course.positionOf(index, vec3());
    tracker.observe(time, position);
    // The first question tells the tracker the horizon.
    if (index === 0) tracker.predict(seconds);
    if (time < next) continue;
    next = time + INTERVAL;
    if (distance(position, course.positionAt(time - MOVING.seconds, vec3())) < MOVING.radii * radius) continue;
    const error = distance(tracker.predict(seconds), course.positionAt(time + seconds, vec3()));
    judged.push({ chance: tracker.hitChance(seconds), hit: error <= radius });
  }
  return judged;
}
