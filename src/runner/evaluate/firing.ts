import type { FiredShot, GunnerOptions } from "../../gunner/api.ts";
import { FULL_KIT } from "../../gunner/create-gunner.ts";
import { Member } from "../../gunner/squad/member.ts";
import { cos, sin } from "../../math/elementary.ts";
import { box, type Shape } from "../../math/shape.ts";
import { addScaled, distance, set, vec3 } from "../../math/vec3.ts";
import { CUSTOM, type PredictorChoice } from "../../tracking/predictors/registry.ts";
import type { RunOptions } from "../run.ts";
import { Course } from "./course.ts";
import { type ClosestPass, judge } from "./judge.ts";
import { type Queue, samplesIn, spanOf } from "./queues.ts";
import type { Setup } from "./settings.ts";

/** One predictor at one speed, with a new gunner for each queue. */
export type RecordedTrial = { queues: Queue[]; setup: Setup; predictor: PredictorChoice; speed: number };

/** The shots at one queue that could be judged. */
export type Shots = {
  /** Seconds into the recording. */
  time: Float64Array;
  /** Metres; 0 is a hit. */
  miss: Float32Array;
  /** The hit chance that the gunner stated. */
  chance: Float64Array;
  /** 1 if the target had just been moving. */
  moving: Uint8Array;
  /** Seconds into the recording, if the work was stopped before the queue's end. */
  stoppedAt?: number;
};

export type Fired = {
  shot: FiredShot;
  time: number;
  course: Course;
  verdict: ClosestPass | undefined;
  gunner: Member;
};

export type TrialOptions = Pick<RunOptions, "custom" | "oversee" | "mayGoOn">;

/** Radians between one shot's bearing and the next: the golden angle, which spreads any number of them evenly. */
const BEARING_STEP = 2.399963229728653;
/** A target is moving if it has gone this fraction of its length in this many seconds. */
const MOVING = { fraction: 0.1, seconds: 1 };
/** Milliseconds of work between reports of progress. */
const STRETCH = 100;

export function shapeOf({ size: [x, y, z] }: Setup): Shape {
  return box({ x, y, z });
}

/**
 * Shows a new gunner a queue's samples, one by one and at their own times, and yields after each. It is given positions
 * only: a velocity or a place between samples would be made from the next one, which is the future.
 */
export function* fireAtMover(
  queue: Queue,
  trial: Omit<RecordedTrial, "queues">,
  custom: TrialOptions["custom"],
): Generator<Fired | undefined> {
  const { setup, speed } = trial;
  const { size, reload, solver, gravity } = setup;
  const predictor = (trial.predictor === CUSTOM ? (custom ?? CUSTOM) : trial.predictor) as GunnerOptions["predictor"];
  const gunner = new Member({ speed, predictor, reload, solver, gravity, turnRate: Infinity }, FULL_KIT);
  const { reloadState } = gunner.control.context;
  // A shell that left between two samples would have been aimed by the later one.
  gunner.control.isRapid = false;
  const shape = shapeOf(setup);
  const [position, pivot] = [vec3(), vec3()];
  const [start] = spanOf(queue);
  let [shots, last] = [0, start];
  // After a gap it is a new target, so that no velocity is measured across the gap.
  for (const [id, segment] of queue.movers.flatMap(({ segments }) => segments).entries()) {
    const course = new Course(segment, size[2]);
    for (let index = 0; index < course.count; index++) {
      const time = course.timeOf(index);
      course.positionOf(index, position);
      // The gun takes up its place as it is about to fire, and stays there while it reloads.
      if (index === 0 || reloadState.secondsLeft(time - start) === 0) {
        const bearing = shots * BEARING_STEP;
        gunner.configure({
          position: addScaled(pivot, position, set(pivot, sin(bearing), 0, cos(bearing)), setup.distance),
        });
      }
      const targets = [{ id, position, size, rotation: course.rotationOf(index) }];
      gunner.squad.update(time - last, { targets });
      const [shot] = gunner.fired;
      last = time;
      if (shot) shots++;
      yield shot ? { shot, time, course, gunner, verdict: judge(shot, time, course, shape) } : undefined;
    }
  }
}

/** Runs `steps` to its end in stretches, between which the caller hears of progress. Says whether it got there. */
export async function runInStretches(steps: Iterator<unknown>, total: number, options: TrialOptions): Promise<boolean> {
  const { oversee = (work) => work(), mayGoOn } = options;
  let [taken, isDone] = [0, false];
  const stretch = (): void => {
    for (const end = performance.now() + STRETCH; !isDone && performance.now() < end; taken++)
      isDone = Boolean(steps.next().done);
  };
  while (!isDone && (!mayGoOn || (await mayGoOn()))) oversee(stretch, Math.min(1, taken / total));
  return isDone;
}

/** The shots at each of a trial's queues. If it is stopped, it gives those so far, and the last has `stoppedAt`. */
export async function fireAtMovers(trial: RecordedTrial, options: TrialOptions = {}): Promise<Shots[]> {
  const results: Shots[] = [];
  const [times, misses, chances, moving]: number[][] = [[], [], [], []];
  const takeShots = (): Shots => ({
    time: Float64Array.from(times.splice(0)),
    miss: Float32Array.from(misses.splice(0)),
    chance: Float64Array.from(chances.splice(0)),
    moving: Uint8Array.from(moving.splice(0)),
  });
  function* steps(): Generator<void> {
    for (const queue of trial.queues) {
      for (const fired of fireAtMover(queue, trial, options.custom)) {
        yield;
        if (!fired?.verdict) continue;
        const { time, course, shot, verdict } = fired;
        const moved = distance(course.positionAt(time, vec3()), course.positionAt(time - MOVING.seconds, vec3()));
        const seconds = Math.min(MOVING.seconds, time - course.timeOf(0));
        times.push(time);
        misses.push(verdict.miss);
        chances.push(shot.hitChance);
        moving.push(Number(moved > MOVING.fraction * trial.setup.size[2] * seconds));
      }
      results.push(takeShots());
    }
  }
  const total = trial.queues.reduce((sum, queue) => sum + samplesIn(queue), 0);
  if (await runInStretches(steps(), total, options)) return results;
  const stoppedAt = times.at(-1) ?? -Infinity;
  return [...results, { ...takeShots(), stoppedAt }];
}
