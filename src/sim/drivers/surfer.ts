import * as z from "zod";
import { cos, sin } from "../../math/elementary.ts";
import { TICK } from "../../protocol/rules.ts";
import { type Driver, type DriverContext, type Pose, seconds } from "./driver.ts";
import { Orbit, orbitSettings, speedAfter } from "./orbit.ts";
import { randomReversals } from "./orbiter.ts";
import { type Bearings, takeBearings, WaveMemory } from "./wave-memory.ts";

export const surferSettings = z.strictObject({
  kind: z.literal("surfer"),
  ...orbitSettings.shape,
  reaction: seconds.describe("Seconds from a launch until it acts on it").default(0.2),
});

/** Seconds: between plans, and of a step in the drive that it imagines. */
const RETHINK = 0.25;
const STEP = 0.1;
/** Plans drawn at random each time. The best is kept, so they add up to a search. */
const PLANS_TRIED = 24;
/** It heeds only this many waves, those due first, and none until it is this many seconds away. */
const MOST_WAVES = 12;
const HORIZON = 8;
/** A new plan must have less than this fraction of the old one's danger, or the tank would dither. */
const WORTH_CHANGING = 0.9;
/** Mean seconds between reversals while no shell is in the air. */
const IDLE_INTERVAL = 4;

/** Throttles from −1 to 1, each held `until` a time on the driver's clock. After the last it brakes. */
type Plan = { throttle: number; until: number }[];

const throttleAt = (plan: Plan, time: number): number => plan.find(({ until }) => time < until)?.throttle ?? 0;
const dueIn = ({ wave }: Bearings): number => wave.flightTime - wave.age;

/** Wave surfing: it learns where it is shot at, and drives to where the shells in the air are least likely to be. */
export function surfer(settings: z.output<typeof surferSettings>, context: DriverContext): Driver {
  const { speed, reaction } = settings;
  const { random } = context;
  const orbit = new Orbit(settings, context);
  const idleWay = randomReversals(orbit, IDLE_INTERVAL, random);
  const memory = new WaveMemory();
  const inAir = new Map<number, Bearings>();
  let plan: Plan = [];
  let [now, plannedAt] = [0, -Infinity];

  function watchWaves(pose: Pose): void {
    for (const wave of context.waves()) {
      const bearings = inAir.get(wave.shell) ?? takeBearings(wave, pose, speed);
      inAir.set(wave.shell, { ...bearings, wave });
      if (!wave.ended) continue;
      memory.learn(bearings, wave.ended, pose);
      inAir.delete(wave.shell);
    }
  }

  /** Drives a plan in its mind, and sums the danger of where each wave finds it. `waves` are in order of arrival. */
  function dangerOf(plan: Plan, pose: Pose, waves: Bearings[]): number {
    const [wayX, wayZ] = [sin(pose.heading), cos(pose.heading)];
    let [time, travelled, velocity, danger] = [0, 0, pose.speed, 0];
    for (const bearings of waves) {
      while (time < dueIn(bearings) - TICK) {
        const step = Math.min(STEP, dueIn(bearings) - time);
        const next = speedAfter(velocity, orbit.safeSpeed(throttleAt(plan, now + time) * speed, travelled), step);
        travelled += ((velocity + next) / 2) * step;
        velocity = next;
        time += step;
      }
      danger += memory.danger(bearings, { x: pose.x + wayX * travelled, z: pose.z + wayZ * travelled });
    }
    return danger;
  }

  function drawPlan(seconds: number): Plan {
    const changes = [random.between(0, seconds), random.between(0, seconds)].sort((a, b) => a - b);
    return [...changes, seconds + RETHINK].map((time) => ({
      throttle: Math.floor(random.between(-1, 2)),
      until: now + time,
    }));
  }

  function rethink(pose: Pose, heeded: Bearings[]): void {
    const waves = heeded.sort((a, b) => dueIn(a) - dueIn(b)).slice(0, MOST_WAVES);
    let least = WORTH_CHANGING * dangerOf(plan, pose, waves);
    for (let tried = 0; tried < PLANS_TRIED; tried++) {
      const candidate = drawPlan(dueIn(waves[waves.length - 1]));
      const danger = dangerOf(candidate, pose, waves);
      if (danger < least) [plan, least] = [candidate, danger];
    }
    plannedAt = now;
  }

  return {
    controls: orbit.controls,
    steer(pose) {
      now += TICK;
      watchWaves(pose);
      const heeded = [...inAir.values()].filter(
        (bearings) => bearings.wave.age >= reaction && dueIn(bearings) < HORIZON,
      );
      if (heeded.length > 0 && now - plannedAt >= RETHINK) rethink(pose, heeded);
      orbit.drive(pose, speed * (heeded.length > 0 ? throttleAt(plan, now) : idleWay()));
    },
  };
}
