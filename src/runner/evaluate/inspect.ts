import { positionAt } from "../../ballistics/flight/trajectory.ts";
import { cloneSolution, STILL_AIR } from "../../ballistics/shot.ts";
import { nearestInBox } from "../../math/box.ts";
import { rotate, unrotate } from "../../math/quat.ts";
import { clamp, toDegrees } from "../../math/scalar.ts";
import { addScaled, clone, dot, length, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TANK, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Offset, ShotRecord } from "../../protocol/shot-record.ts";
import { readScenario } from "../../scenario/read.ts";
import { FORMAT_VERSION, type Scenario } from "../../scenario/schema.ts";
import { type Fired, fireAtMover, type RecordedTrial, runInStretches, shapeOf, type TrialOptions } from "./firing.ts";
import type { ClosestPass } from "./judge.ts";
import { samplesIn } from "./queues.ts";

/** A shot as its trial counted it: seconds into the recording, and metres of miss in single precision. */
export type ListedShot = { time: number; miss: number };

/** One shot of an evaluation, and a scene that plays the motion around it. The record is in the scene's frame and ticks. */
export type InspectedShot = ListedShot & { scenario: Scenario; record: ShotRecord };

/** Points kept of each path. */
const POINTS = 25;
/** Seconds of motion that are shown before the shot, and after it has landed. */
const MARGIN = { before: 8, after: 4 };
/** Metres: the least and most that a scene's map and tanks can measure. */
const MAP = [300, 20_000] as const;
const TANK_SIDE = [0.05, 200] as const;
/** Metres: a gun that is nearer than this is drawn smaller, so that it does not dwarf the target. */
const FULL_SIZE_DISTANCE = 40;

const [GUN, TARGET] = [0, 1];
const NO_OFFSET: Offset = { right: 0, high: 0 };

/** An error as seen along a line of flight. Whatever lies along the line only makes the shell early or late. */
function across(error: Vec3, line: Vec3): Offset {
  const { x, y, z } = scale(vec3(), line, 1 / (length(line) || 1));
  const level = Math.hypot(x, z);
  const right = level > 0 ? vec3(z / level, 0, -x / level) : vec3(1, 0, 0);
  return { right: dot(error, right), high: dot(error, vec3(y * right.z, level, -y * right.x)) };
}

function recordOf(fired: Fired, verdict: ClosestPass, trial: RecordedTrial, origin: Vec3, start: number): ShotRecord {
  const { shot, time, course, gunner } = fired;
  const { engagement, context } = gunner.control;
  const { solver, gravity } = trial.setup;
  const local = (point: Vec3): Vec3 => subtract(vec3(), point, origin);
  const targetAt = (seconds: number): Vec3 => local(course.positionAt(time + seconds, vec3()));
  const along = (seconds: number, path: (time: number) => Vec3): Vec3[] =>
    Array.from({ length: POINTS }, (_, index) => path((seconds * index) / (POINTS - 1)));
  const plan = { ...cloneSolution(shot), start: local(shot.start), point: local(shot.point) };
  const track = engagement && context.field.tracker(engagement.target).track;
  const velocity = vec3();

  const [shell, centre] = [positionAt(plan, verdict.time), targetAt(verdict.time)];
  const { rotation } = verdict;
  const fall = unrotate(vec3(), rotation, subtract(vec3(), shell, centre));
  const hull = addScaled(
    vec3(),
    centre,
    rotate(vec3(), rotation, nearestInBox(vec3(), fall, shapeOf(trial.setup).half)),
    1,
  );
  const apartAt = (seconds: number): Vec3 => subtract(vec3(), positionAt(plan, seconds), targetAt(seconds));
  const closing = subtract(vec3(), apartAt(plan.time + TICK), apartAt(plan.time));
  const isHit = verdict.miss === 0;
  return {
    kind: "record",
    tick: Math.round((time - start) * TICKS_PER_SECOND),
    endTick: Math.round((time + verdict.time - start) * TICKS_PER_SECOND) + 1,
    predictor: trial.predictor,
    seen: { position: targetAt(0), velocity: clone(track?.velocity ?? velocity), age: 0 },
    predicted: along(plan.time, (seconds) => local(engagement?.aimedAt(seconds, vec3()) ?? shot.point)),
    actual: along(plan.time, targetAt),
    steadyVelocity: engagement?.isStraight && engagement.expectation.isStraight(velocity) ? velocity : null,
    call: {
      ...{ solver, gravity, speed: trial.speed, origin: plan.start, inheritedVelocity: vec3(), arc: "low" },
      ...{ barrelLength: 0, maxApex: 0, time: 0, drag: 0, wind: STILL_AIR, integratorStep: 0 },
    },
    plan,
    flown: along(verdict.time, (seconds) => positionAt(plan, seconds)),
    impact: {
      ...{ kind: "impact", shell: -1, shooter: GUN, target: TARGET, point: shell, flightTime: verdict.time },
      weapon: { name: "shell", look: "shell", splash: 0, homes: false },
      struck: isHit ? "tank" : "nothing",
      tank: isHit ? TARGET : -1,
      miss: isHit ? null : { distance: verdict.miss, shell, hull },
    },
    fall,
    // This gun has no scatter and no lag, and its shell follows the plan.
    split: {
      prediction: across(apartAt(plan.time), closing),
      laying: NO_OFFSET,
      dispersion: NO_OFFSET,
      flight: NO_OFFSET,
    },
  };
}

function stage(fired: Fired, verdict: ClosestPass, trial: RecordedTrial, name: string): InspectedShot {
  const { course, time, shot } = fired;
  const { size, distance } = trial.setup;
  const first = course.indexAt(time - MARGIN.before);
  const last = Math.min(course.count - 1, course.indexAt(time + Math.max(shot.time, verdict.time) + MARGIN.after) + 1);
  const points = Array.from({ length: last - first + 1 }, (_, index) => course.positionOf(first + index, vec3()));
  const [origin, arrival] = [time, time + shot.time].map((moment) => course.positionAt(moment, vec3()));
  // The scene's ground is flat. A target that climbed or fell by more than its height is shown in the air.
  const flying = Math.abs(arrival.y - origin.y) > size[1];
  origin.y =
    points.slice(flying ? 0 : points.length).reduce((least, { y }) => Math.min(least, y), arrival.y) - size[1] / 2;
  const start = course.timeOf(first);
  const record = recordOf(fired, verdict, trial, origin, start);

  const reach = points.reduce(
    (most, { x, z }) => Math.max(most, Math.abs(x - origin.x), Math.abs(z - origin.z)),
    distance,
  );
  const mapSize = clamp(Math.ceil(2.4 * reach), ...MAP);
  const onMap = (metres: number): number => Number(clamp(metres, -0.49 * mapSize, 0.49 * mapSize).toFixed(3));
  const samples = points.map(({ x, y, z }, index) => [
    Number((course.timeOf(first + index) - start).toFixed(6)),
    ...[x - origin.x, y - origin.y, z - origin.z].map(onMap),
  ]);
  const { x, z } = record.plan.start;
  const shrunk = Math.min(1, distance / FULL_SIZE_DISTANCE);
  const tankSize = (sides: readonly number[]): number[] =>
    sides.map((side) => Number(clamp(side, ...TANK_SIDE).toPrecision(4)));
  const scene = {
    version: FORMAT_VERSION,
    name: name.slice(0, 200),
    description: `The motion around the shot fired ${time.toFixed(1)} s into the recording. Give a tank a gunner to shoot at it live.`,
    duration: samples[samples.length - 1][0],
    world: { terrain: { kind: "flat", size: mapSize } },
    tanks: [
      {
        team: "blue",
        position: [onMap(x), onMap(z)],
        heading: Math.round(toDegrees(Math.atan2(-x, -z))),
        size: tankSize([TANK.width, TANK.height, TANK.length].map((side) => side * shrunk)),
      },
      {
        team: "red",
        position: flying ? samples[0].slice(1) : [samples[0][1], samples[0][3]],
        ...{ size: tankSize(size), flying, invulnerable: true },
        driver: { kind: "recording", samples },
      },
    ],
  };
  return { time, miss: Math.fround(verdict.miss), scenario: readScenario(JSON.stringify(scene), name), record };
}

/** Replays a trial's first queue up to a shot. It gives nothing if the predictor does not fire that very shot again. */
export async function inspectShot(
  trial: RecordedTrial,
  { time, miss }: ListedShot,
  name: string,
  options: TrialOptions = {},
): Promise<InspectedShot | undefined> {
  let found: InspectedShot | undefined;
  function* steps(): Generator<void> {
    for (const fired of fireAtMover(trial.queues[0], trial, options.custom)) {
      if (fired?.time === time && fired.verdict) {
        found = stage(fired, fired.verdict, trial, name);
        return;
      }
      yield;
    }
  }
  await runInStretches(steps(), samplesIn(trial.queues[0]), options);
  return found?.miss === miss ? found : undefined;
}
