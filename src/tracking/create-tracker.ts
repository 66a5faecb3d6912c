import type { VectorLike } from "../ballistics/options.ts";
import { notNegative, positive } from "../ballistics/validate.ts";
import { sphere } from "../math/shape.ts";
import { clone, type Vec3, vec3 } from "../math/vec3.ts";
import { checkOptionNames, isUsable, readPredictor, readUsable } from "./input.ts";
import type { PredictorFactory } from "./predictors/predictor.ts";
import type { PredictorName } from "./predictors/registry.ts";
import { Tracker } from "./tracker.ts";

export type TrackerOptions = {
  /** "linear" by default. It may be a predictor module's default export. */
  predictor?: PredictorName | PredictorFactory;
  /** Metres, 1 by default. A predictor that learns counts a forecast within this as right. */
  radius?: number;
};

/** Follows one target. */
export type TargetTracker = {
  /** `time` is in seconds. An observation is passed over if it holds a NaN, or is no later than the last. */
  observe(time: number, position: VectorLike, velocity?: VectorLike): void;
  /** The position that many seconds after the last observation. */
  predict(seconds: number): Vec3;
};

export function createTracker(options: TrackerOptions = {}): TargetTracker {
  checkOptionNames(options, ["predictor", "radius"]);
  const { predictor = "linear", radius = 1 } = options;
  const tracker = new Tracker(sphere(positive(radius, "radius")), false);
  const forecaster = tracker.forecaster(readPredictor(predictor));
  let horizon = 1;
  return {
    observe(time, givenPosition, givenVelocity) {
      const position = readUsable(vec3(), givenPosition, "position");
      if (!(position && isUsable(time))) return;
      tracker.observe({ time, position, velocity: givenVelocity && readUsable(vec3(), givenVelocity, "velocity") });
      // A learner keeps score at the last horizon that was asked for, however seldom that is.
      if (tracker.hasVelocity && typeof predictor === "string") forecaster.practise(horizon);
    },
    predict(seconds) {
      notNegative(seconds, "seconds");
      if (tracker.track.time === -Infinity) throw new RangeError("predict needs an observation first");
      horizon = seconds || horizon;
      return clone(tracker.hasVelocity ? forecaster.ask(seconds).path(seconds, vec3()) : tracker.track.position);
    },
  };
}
