import type { VectorLike } from "../ballistics/options.ts";
import { checkOptionNames, notNegative, positive } from "../ballistics/validate.ts";
import { sphere } from "../math/shape.ts";
import { clone, type Vec3, vec3 } from "../math/vec3.ts";
import { Experience } from "./experience.ts";
import type { ModelRunner } from "./forecaster.ts";
import type { AimedShot } from "./hit-signs.ts";
import { isUsable, readUsable } from "./input.ts";
import type { PredictorFactory } from "./predictors/predictor.ts";
import { type PredictorName, readPredictor } from "./predictors/registry.ts";
import { Sampler } from "./sampler.ts";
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
  /** 0 to 1: the chance that the target will be within `radius` of what `predict` gives for that many seconds. */
  hitChance(seconds: number): number;
};

export function createTracker(options: TrackerOptions = {}): TargetTracker {
  checkOptionNames(options, ["predictor", "radius"]);
  const { predictor = "linear", radius = 1 } = options;
  const sampler = new Sampler();
  const tracker = new Tracker(sphere(positive(radius, "radius")), false, undefined, new Experience(), sampler);
  const createModel = readPredictor(predictor);
  const forecaster = (): ModelRunner => tracker.forecaster(createModel);
  const { track } = tracker;
  forecaster();
  let horizon = 1;
  let isAskedForOdds = false;

  function checkAndKeep(seconds: number, method: string): void {
    notNegative(seconds, "seconds");
    if (track.time === -Infinity) throw new RangeError(`${method} needs an observation first`);
    horizon = seconds || horizon;
  }

  function shotAt(seconds: number): AimedShot {
    // The latest observation may have been a held position, which the track has not taken in.
    const ahead = seconds + (sampler.seenAt - track.time);
    const { path, repeats, isPicked } = forecaster().ask(ahead);
    return { point: clone(path(ahead, vec3())), due: track.time + ahead, repeats, isPicked };
  }

  return {
    observe(time, givenPosition, givenVelocity) {
      const position = readUsable(vec3(), givenPosition, "position");
      if (!(position && isUsable(time))) return;
      tracker.observe({ time, position, velocity: givenVelocity && readUsable(vec3(), givenVelocity, "velocity") });
      if (!tracker.hasVelocity) return;
      // It keeps score at the last horizon that was asked for, however seldom that is. A module is never called unasked.
      const isBuiltIn = typeof predictor === "string";
      const { odds } = forecaster();
      if (isBuiltIn) forecaster().practise(horizon);
      if ((isBuiltIn || isAskedForOdds) && odds.isReadyToRehearse(true)) odds.add(shotAt(horizon), false);
    },
    predict(seconds) {
      checkAndKeep(seconds, "predict");
      return tracker.hasVelocity ? shotAt(seconds).point : clone(track.position);
    },
    hitChance(seconds) {
      checkAndKeep(seconds, "hitChance");
      isAskedForOdds = true;
      if (seconds === 0) return 1;
      return tracker.hasVelocity ? forecaster().odds.chance(shotAt(seconds)) : 0;
    },
  };
}
