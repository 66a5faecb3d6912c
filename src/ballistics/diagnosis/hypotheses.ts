import { atan2 } from "../../math/elementary.ts";
import { toDegrees } from "../../math/scalar.ts";
import { addScaled, distance, length, scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { Solution } from "../shot.ts";
import type { DiagnosedShot, Fix, MissCause } from "./diagnosis.ts";
import { rounded, roundedVector, written } from "./figures.ts";
import type { Parameter } from "./least-squares.ts";
import type { Sample } from "./samples.ts";

/** One way in which a game may fly a shell otherwise than it was planned. */
export type Hypothesis = {
  cause: MissCause;
  parameters: Parameter[];
  /** What differs in the shot as it was flown. Its `delay` is how late it left. */
  changes(values: number[]): Partial<Solution>;
  explain(values: number[]): [message: string, fix: Fix];
};

/** Seconds. A shell that sinks more than this step explains has inherited a fall. */
const LONGEST_STEP = 0.5;
/** Seconds: half a step at 10 Hz. With no limit, it could stand in for a wrong speed. */
const LONGEST_DAMPING_DELAY = 0.05;

const plus = (a: Vec3, b: Vec3, factor = 1): Vec3 => addScaled(vec3(), a, b, factor);
const vectorOf = ([x, y, z]: number[]): Vec3 => vec3(x, y, z);
const unitOf = (a: Vec3): Vec3 => scale(vec3(), a, 1 / (length(a) || 1));
const anyVector = ({ x, y, z }: Vec3, size: number): Parameter[] => [x, y, z].map((guess) => ({ guess, size }));

/** The rival explanations of a flight. `reach` is its planned length, and `middle` a sample from part of the way. */
export function hypothesesFor(shot: DiagnosedShot, reach: number, middle: Sample<Vec3>): Hypothesis[] {
  const { start, velocity, time, gravity, down = vec3(0, -1, 0), integratorStep } = shot;
  const { inheritedVelocity: inherited = ZERO, barrelLength = 0, linearDamping = 0 } = shot;
  const speed = distance(velocity, inherited);
  const barrel = unitOf(plus(velocity, inherited, -1));
  const pace = reach / time;
  const pull = scale(vec3(), down, gravity);
  const fall = { guess: gravity, size: pace / time, least: 0 };
  const step = { guess: integratorStep, size: time, least: 0, most: LONGEST_STEP };
  const damping = { guess: linearDamping, size: 1 / time, least: 0 };
  const lateness = Math.max(0, middle.time - distance(middle.position, start) / pace);
  const across = unitOf(Math.abs(barrel.y) < 0.9 ? vec3(barrel.z, 0, -barrel.x) : vec3(barrel.y, -barrel.x, 0));
  const over = vec3(
    barrel.y * across.z - barrel.z * across.y,
    barrel.z * across.x - barrel.x * across.z,
    barrel.x * across.y - barrel.y * across.x,
  );
  const turned = ([a, b]: number[]): Vec3 => unitOf(plus(plus(barrel, across, a), over, b));
  const fellWith = (real: number | Vec3, planned: number | Vec3): [string, Fix] => [
    `The shell fell with a gravity of ${written(real)}, not ${written(planned)}. Set gravity to that, with no gravityFactor.`,
    { gravity: typeof real === "number" ? rounded(real) : roundedVector(real), gravityFactor: undefined },
  ];
  const fellAt = (fitted: number): [string, Fix] => {
    const real = fitted > 1e-6 * fall.size ? fitted : 0;
    return shot.down ? fellWith(scale(vec3(), down, real), pull) : fellWith(real, gravity);
  };
  const damped = (rate: number): string =>
    `The shell was damped at ${written(rate)} a second, not ${written(linearDamping)}. Set linearDamping to that`;
  return [
    {
      cause: "gravity",
      parameters: [fall],
      changes: ([real]) => ({ gravity: real }),
      explain: ([real]) => fellAt(real),
    },
    {
      cause: "gravity",
      parameters: anyVector(pull, pace / time),
      changes: (real) => ({ gravity: length(vectorOf(real)), down: unitOf(vectorOf(real)) }),
      explain: (real) => fellWith(vectorOf(real), pull),
    },
    {
      cause: "gravity",
      parameters: [step],
      changes: ([real]) => ({ integratorStep: real }),
      explain: ([real]) => [
        `The shell fell as in an engine that steps by ${written(real)} s, not ${written(integratorStep)} s. Set integratorStep to that, or use your engine's preset.`,
        { integratorStep: rounded(real) },
      ],
    },
    {
      cause: "gravity",
      parameters: [fall, step],
      changes: ([real, seconds]) => ({ gravity: real, integratorStep: seconds }),
      explain: ([real, seconds]) => {
        const [message, fix] = fellAt(real);
        const stepped = `It also fell in steps of ${written(seconds)} s: set integratorStep to that.`;
        return [`${message} ${stepped}`, { ...fix, integratorStep: rounded(seconds) }];
      },
    },
    {
      cause: "speed",
      parameters: [{ guess: speed, size: pace, least: 1e-6 * pace }],
      changes: ([real]) => ({ velocity: plus(inherited, barrel, real) }),
      explain: ([real]) => {
        // The drag and rocket solvers already take `speed` as the muzzle's.
        const needsExact = !(shot.drag > 0 || shot.thrust);
        return [
          `The shell left at a speed of ${written(real)}, not ${written(speed)}. If it always does, set speed to that${needsExact ? ' with solver "exact"' : ""}; otherwise launch it with shot.velocity itself.`,
          { speed: rounded(real), ...(needsExact && { solver: "exact", maxApex: undefined, time: undefined }) },
        ];
      },
    },
    {
      cause: "damping",
      parameters: [damping],
      changes: ([rate]) => ({ linearDamping: rate }),
      explain: ([rate]) => [`${damped(rate)}.`, { linearDamping: rounded(rate) }],
    },
    {
      cause: "damping",
      parameters: [damping, { guess: 0, size: time, least: -LONGEST_DAMPING_DELAY, most: LONGEST_DAMPING_DELAY }],
      changes: ([rate, lag]) => ({ linearDamping: rate, dampingDelay: lag }),
      explain: ([rate, lag]) => [
        `${damped(rate)} and dampingDelay to ${written(lag)}, or use your engine's preset.`,
        { linearDamping: rounded(rate), dampingDelay: rounded(lag) },
      ],
    },
    {
      cause: "origin",
      parameters: [{ guess: barrelLength, size: reach, least: 0 }],
      changes: ([real]) => ({ start: plus(start, barrel, real - barrelLength) }),
      explain: ([real]) => [
        `The shell left ${written(real)} along the barrel from its pivot, not ${written(barrelLength)}. Set barrelLength to that, or spawn the shell at shot.start.`,
        { barrelLength: rounded(real) },
      ],
    },
    {
      cause: "origin",
      parameters: anyVector(ZERO, reach),
      changes: (offset) => ({ start: plus(start, vectorOf(offset)) }),
      explain: (offset) => [
        `The shell left from a point that is ${written(vectorOf(offset))} from shot.start. Spawn it at shot.start, or add that to the position that the gunner is given.`,
        {},
      ],
    },
    {
      cause: "delay",
      parameters: [{ guess: lateness, size: time, least: 0 }],
      changes: ([delay]) => ({ delay, start: plus(start, inherited, delay) }),
      explain: ([delay]) => [
        `The shell left ${written(delay)} s after the shot. Set windUp to that, and spawn the shell as soon as the shot is reported.`,
        { windUp: rounded(delay) },
      ],
    },
    {
      cause: "inherited-velocity",
      parameters: anyVector(inherited, pace),
      changes: (real) => ({ velocity: plus(vectorOf(real), barrel, speed), inheritedVelocity: vectorOf(real) }),
      explain: (real) => [
        `The shell inherited a velocity of ${written(vectorOf(real))}, not ${written(inherited)}. Give the gunner that as its velocity, and add nothing to shot.velocity, which will include it.`,
        { velocity: roundedVector(vectorOf(real)) },
      ],
    },
    // Without this rival, a barrel that points wrong would pass for a moving gun.
    {
      cause: "unknown",
      parameters: anyVector(ZERO, 1).slice(1),
      changes: (turn) => ({ velocity: plus(inherited, turned(turn), speed) }),
      explain: (turn) => {
        const angle = atan2(length(vectorOf(turn)), 1);
        return [
          `The shell left at the planned speed, but ${rounded(toDegrees(angle), 3)}° off the planned direction. Launch it with shot.velocity itself.`,
          {},
        ];
      },
    },
  ];
}
