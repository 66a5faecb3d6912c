import { positionAt, type Solution } from "../ballistics/index.ts";
import { unrotate } from "../math/quat.ts";
import { addScaled, length, scale, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import { TICK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import { BY_HAND, type ShotRecord, type SolverCall } from "../protocol/shot-record.ts";
import { splitMiss } from "../sim/inspection/split.ts";
import { type Flight, positionOn, type RecordedAim, type ReplayFrames, rotationOn } from "./replay-frames.ts";

/** Points of each path that the inspector draws. */
const POINTS = 25;
const NONE = { right: 0, high: 0 };

const less = (a: Vec3, b: Vec3): Vec3 => subtract(vec3(), a, b);
const sample = (path: (fraction: number) => Vec3): Vec3[] =>
  Array.from({ length: POINTS }, (_, index) => path(index / (POINTS - 1)));

/** Where a shell was some seconds after its launch. Past its end, it keeps the error that it had there. */
export function shellAt({ tick, launch: { shot }, path, end }: Flight, seconds: number): Vec3 {
  const time = tick + seconds * TICKS_PER_SECOND;
  if (path && time <= path.to) return positionOn(path, time);
  const { point = shot.start, flightTime = 0 } = end?.impact ?? {};
  const error = less(point, positionAt(shot, flightTime));
  return addScaled(vec3(), positionAt(shot, seconds), error, flightTime > 0 ? seconds / flightTime : 0);
}

/** A call of the solvers that gives this arc. */
function callFor({ start, velocity, point, time, gravity, drag, wind, integratorStep }: Solution): SolverCall {
  const way = less(point, start);
  const [elevation, slope] = [velocity, way].map(({ x, y, z }) => Math.atan2(y, Math.hypot(x, z)));
  return {
    solver: drag > 0 ? "drag" : "exact",
    origin: start,
    inheritedVelocity: vec3(),
    barrelLength: 0,
    speed: length(velocity),
    maxApex: 0,
    time,
    gravity,
    drag,
    wind,
    integratorStep,
    arc: elevation > Math.PI / 4 + slope / 2 ? "high" : "low",
  };
}

/**
 * The player's shots, and the later shells of a burst, have no recorded aim. The forecast is taken to be a straight line
 * to the point aimed at, and the shell's straying from its arc to be scatter, unless guidance or wind did it.
 */
function inferAim(frames: ReplayFrames, flight: Flight): RecordedAim {
  const { tick, launch } = flight;
  const { shot: plan, shooter, target, shell, weapon } = launch;
  const arrival = tick + plan.time * TICKS_PER_SECOND;
  const [position, reached] = [tick, arrival].map((time) => frames.positionOf(target, time));
  const call = callFor(plan);
  const way = scale(vec3(), plan.velocity, 1 / (call.speed || 1));
  const { prediction, flight: strayed } = splitMiss({
    call,
    plan,
    pivot: plan.start,
    barrelLength: 0,
    laid: way,
    scattered: way,
    targetAsPlanned: reached,
    shell: shellAt(flight, plan.time),
    target: reached,
    targetVelocity: frames.velocityOf(target, arrival),
  });
  const { predictor, correctsForWind } = frames.scene.tanks[shooter];
  const isCarried = weapon.homes || !correctsForWind;
  return {
    shell,
    tick,
    predictor: predictor ?? BY_HAND,
    seen: { position, velocity: frames.velocityOf(target, tick), age: 0 },
    predicted: [position, plan.point],
    steadyVelocity: scale(vec3(), less(plan.point, position), 1 / (plan.time || TICK)),
    call,
    split: {
      prediction,
      laying: NONE,
      dispersion: isCarried ? NONE : strayed,
      flight: isCarried ? strayed : NONE,
    },
  };
}

/** Where a tank really went while a shell that was aimed on `tick` flew, and where the shell fell in its frame. */
function outcomeFor(
  target: NonNullable<ReplayFrames["tanks"][number]>,
  tick: number,
  { time }: Solution,
  end: NonNullable<Flight["end"]>,
): RecordedAim["prey"] {
  return {
    actual: sample((fraction) => positionOn(target, tick + fraction * time * TICKS_PER_SECOND)),
    fall: unrotate(vec3(), rotationOn(target, end.tick), less(end.impact.point, positionOn(target, end.tick))),
  };
}

/** What the inspector shows of a shell. Nothing for one that was aimed at nothing, or was still in the air at the end. */
export function recordOf(frames: ReplayFrames, flight: Flight): ShotRecord | undefined {
  const { launch, end } = flight;
  const target = frames.tanks[launch.target];
  const known = flight.aim ?? (target && inferAim(frames, flight));
  if (!end || !known) return undefined;
  const { shell: _, prey, ...aim } = known;
  const outcome = target ? outcomeFor(target, aim.tick, launch.shot, end) : prey;
  const flown = sample((fraction) => shellAt(flight, fraction * end.impact.flightTime));
  return (
    outcome && { kind: "record", ...aim, ...outcome, endTick: end.tick, plan: launch.shot, impact: end.impact, flown }
  );
}
