import { addScaled, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL, HULL_HALF } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { study } from "../../sim/gunnery/study.ts";
import { wouldHit } from "../../tracking/judging.ts";
import { PREDICTORS, type PredictorName } from "../../tracking/predictors/registry.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { lengthOf, type Trace } from "./trace.ts";

/** A shot to try a predictor on: when it is fired, its seconds of flight, and its velocity at the end if that is known. */
export type VirtualShot = { time: number; seconds: number; arrival?: Vec3 };

/** Seconds: about a cannon's flight at fighting range. */
const USUAL_FLIGHT = 2.3;

/** Seconds of standing after which every predictor expects a tank to stay. A learner is very slow to say so. */
const LONG_HALT = 10;

/** A shot every `interval` seconds, for as long as there is time for it to land. */
export function timedShots(drive: Trace, interval: number): VirtualShot[] {
  const count = Math.max(0, Math.floor((lengthOf(drive) - USUAL_FLIGHT) / interval));
  return Array.from({ length: count }, (_, index) => ({ time: (index + 1) * interval, seconds: USUAL_FLIGHT }));
}

/** Shows a drive to the sim's own tracker, and says of each trial whether a shell aimed by the predictor would have hit. */
export function tryPredictor(
  drive: Trace,
  trials: VirtualShot[],
  predictor: PredictorName,
  past?: ReplayFrames["past"],
): boolean[] {
  const tracker = new Tracker(HULL, true);
  const [start] = drive.poses;
  const now = { time: 0, position: vec3(start.x, HULL_HALF.y, start.z), heading: start.heading };
  if (past) study(tracker, [PREDICTORS[predictor]], past, now);
  const forecaster = tracker.forecaster(PREDICTORS[predictor]);
  const hits = trials.map(() => false);
  let flying: { trial: number; point: Vec3; due: number; from: Vec3 }[] = [];
  let next = 0;
  let lastMoved = 0;
  for (const [index, { x, z, heading, speed }] of drive.poses.entries()) {
    const time = index * drive.step;
    const velocity = vec3(speed * Math.sin(heading), 0, speed * Math.cos(heading));
    const position = vec3(x, HULL_HALF.y, z);
    tracker.observe({ time, position, velocity, heading });
    if (Math.abs(speed) > 0.1) lastMoved = time;
    const isIdle = time - lastMoved > LONG_HALT;
    if (!isIdle) forecaster.practise(trials[next]?.seconds ?? USUAL_FLIGHT);
    // Everything is judged at the nearest pose.
    const until = time + drive.step / 2;
    for (const { trial, point, due, from } of flying.filter((shot) => shot.due <= until)) {
      // A tank that stood throughout did not dodge, even if the real shells knocked it aside.
      const knock = lastMoved < trials[trial].time ? subtract(vec3(), position, from) : vec3();
      hits[trial] = wouldHit(tracker.track, addScaled(vec3(), point, knock, 1), due, trials[trial].arrival);
    }
    flying = flying.filter(({ due }) => due > until);
    for (; trials[next]?.time <= until; next++) {
      const { seconds, arrival } = trials[next];
      const point = isIdle ? position : forecaster.ask(seconds).path(seconds, vec3());
      const shot = { point, due: time + seconds };
      flying.push({ trial: next, ...shot, from: position });
      if (arrival && !isIdle) forecaster.fired({ ...shot, arrival });
    }
  }
  return hits;
}
