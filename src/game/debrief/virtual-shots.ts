import { addScaled, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL, HULL_HALF } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";
import { study } from "../../sim/gunnery/study.ts";
import { wouldHit } from "../../tracking/judging.ts";
import { PREDICTORS, type PredictorName } from "../../tracking/predictors/registry.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { endOf, type Trace } from "./trace.ts";

/** A shot to try a predictor on: when it is fired, its seconds of flight, and its velocity at the end if that is known. */
export type VirtualShot = { time: number; seconds: number; arrival?: Vec3 };

/** Where a predictor aimed a shot, and whether that would have hit. */
export type Guess = { point: Vec3; isHit: boolean };

/** Seconds: about a cannon's flight at fighting range. */
const USUAL_FLIGHT = 2.3;

/** Seconds of standing after which every predictor expects a tank to stay. A learner is very slow to say so. */
const LONG_HALT = 10;

/** A shot every `interval` seconds, for as long as there is time for it to land. */
export function timedShots(drive: Trace, interval: number): VirtualShot[] {
  const count = Math.max(0, Math.floor((endOf(drive) - drive.start - USUAL_FLIGHT) / interval));
  return Array.from({ length: count }, (_, index) => ({
    time: drive.start + (index + 1) * interval,
    seconds: USUAL_FLIGHT,
  }));
}

/** The last shell may land just after the last pose. */
function withOnward({ step, poses }: Trace): Pose[] {
  const last = poses[poses.length - 1];
  const onward = [step, 2 * step].map((seconds) => ({
    ...last,
    x: last.x + last.speed * seconds * Math.sin(last.heading),
    z: last.z + last.speed * seconds * Math.cos(last.heading),
  }));
  return [...poses, ...onward];
}

/**
 * Shows a tank's drives to the sim's own tracker, and has the predictor aim each trial. A learner keeps what it has
 * seen from one drive to the next. The trials are in order of time, and each is within a drive.
 */
export function tryPredictor(
  drives: Trace[],
  trials: VirtualShot[],
  predictor: PredictorName,
  past?: ReplayFrames["past"],
): Guess[] {
  const tracker = new Tracker(HULL, true);
  const [first] = drives[0].poses;
  const now = { time: drives[0].start, position: vec3(first.x, HULL_HALF.y, first.z), heading: first.heading };
  if (past) study(tracker, [PREDICTORS[predictor]], past, now);
  const forecaster = tracker.forecaster(PREDICTORS[predictor]);
  const guesses: Guess[] = [];
  for (const drive of drives) {
    if (drive !== drives[0]) tracker.resume();
    let flying: { trial: number; due: number; from: Vec3 }[] = [];
    let lastMoved = drive.start;
    for (const [index, { x, z, heading, speed }] of withOnward(drive).entries()) {
      const time = drive.start + index * drive.step;
      const velocity = vec3(speed * Math.sin(heading), 0, speed * Math.cos(heading));
      const position = vec3(x, HULL_HALF.y, z);
      tracker.observe({ time, position, velocity, heading });
      if (Math.abs(speed) > 0.1) lastMoved = time;
      const isIdle = time - lastMoved > LONG_HALT;
      if (!isIdle) forecaster.practise(trials[guesses.length]?.seconds ?? USUAL_FLIGHT);
      // Everything is judged at the nearest pose.
      const until = time + drive.step / 2;
      for (const { trial, due, from } of flying.filter((shot) => shot.due <= until)) {
        // A tank that stood throughout did not dodge, even if the real shells knocked it aside.
        const knock = lastMoved < trials[trial].time ? subtract(vec3(), position, from) : vec3();
        const point = addScaled(vec3(), guesses[trial].point, knock, 1);
        guesses[trial].isHit = wouldHit(tracker.track, point, due, trials[trial].arrival);
      }
      flying = flying.filter(({ due }) => due > until);
      while (index < drive.poses.length && trials[guesses.length]?.time <= until) {
        const { seconds, arrival } = trials[guesses.length];
        const point = isIdle ? position : forecaster.ask(seconds).path(seconds, vec3());
        flying.push({ trial: guesses.length, due: time + seconds, from: position });
        guesses.push({ point, isHit: false });
        if (arrival && !isIdle) forecaster.fired({ point, due: time + seconds, arrival });
      }
    }
  }
  return guesses;
}
