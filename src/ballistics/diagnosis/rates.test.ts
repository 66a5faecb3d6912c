// @module-tag slow
import { expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { diagnose, engines, solveCompensated, solveDrag, solveExact, solveRocket } from "../index.ts";
import { flyIn } from "../testing/real-engines.ts";
import { apart, flyWithOptions, plus, size, v } from "../testing/support.ts";

const FACTOR = Number(process.env.RUNS_FACTOR ?? 1);
const SEED = Number(process.env.SEED ?? 1);
const times = (a, factor) => plus(v(), a, factor);
const pick = (random, list) => list[Math.floor(random.between(0, list.length))];

/** A shot of 30–300 m and 0.5–8 s by any kind of solver. `metre` is 1, or 50 for a 2D game in pixels. */
function anyShot(random, inEngine?) {
  for (;;) {
    const isFlat = !inEngine && random.between() < 0.25;
    const metre = isFlat ? 50 : 1;
    const level = (length, yaw = random.between(0, 2 * Math.PI)) =>
      times(isFlat ? v(Math.sign(Math.sin(yaw))) : v(Math.sin(yaw), 0, Math.cos(yaw)), length * metre);
    const air = { drag: random.between(0.0005, 0.004) / metre, wind: level(random.between(0, 10)) };
    const plain = [[solveCompensated], [solveExact], [solveExact, { arc: "high" }]];
    const [solve, more] = pick(
      random,
      inEngine
        ? plain
        : [
            ...plain,
            [solveExact, { linearDamping: random.between(0.02, 0.3) }],
            [solveExact, { gravity: plus(v(0, 8 * metre), level(4)) }],
            [solveDrag, air],
            [solveRocket, { ...air, thrust: random.between(5, 30) * metre }],
          ],
    );
    const options = {
      origin: v(0, 2 * metre),
      target: { position: plus(level(random.between(30, 300)), v(0, random.between(-10, 20) * metre)) },
      speed: random.between(20, 150) * metre,
      gravity: v(0, -9.81 * metre),
      ...more,
      ...inEngine,
    };
    const shot = solve(options);
    if (shot.ok && shot.time > 0.5 && shot.time < 8) return { shot, options, metre, isFlat, level };
  }
}

/** Samples at 5–240 Hz, evenly or not, with up to 5 cm of noise. Half of the shells stop or bounce, some early. */
function watch(random, { shot, metre, isFlat }, path, { late = 0, tick = 0 } = {}) {
  const interval = Math.min(1 / (5 * 48 ** random.between()), shot.time / 8);
  const [jitter, noise] = [pick(random, [0, 0.8]), pick(random, [0, 0.02, 0.05]) * metre];
  const impact = late + shot.time * pick(random, [1, random.between(0.7, 1.1)]);
  const rebound = pick(random, [0, 0.5]);
  const samples = [];
  for (let clock = pick(random, [0, late + interval]); clock < late + 1.3 * shot.time; ) {
    const time = tick ? Math.round(clock / tick) * tick : clock;
    const exact = path(Math.max(0, Math.min(time, impact - rebound * (time - impact)) - late));
    const { x, y, z } = plus(exact, v(random.normal(), random.normal(), random.normal()), noise);
    samples.push({ time, position: isFlat ? { x, y } : { x, y, z } });
    clock += interval * (1 + jitter * random.between(-1, 1));
  }
  return samples;
}

/** Each plants a fault in the game's forces or launch. The flight is then integrated apart from the library. */
const either = (random, least, most) => pick(random, [-1, 1]) * random.between(least, most);
const FAULTS = {
  "gravity: size": (random, { options }) => ({
    forces: { gravity: times(options.gravity, 1 + either(random, 0.1, 0.7)) },
  }),
  "gravity: direction": (random, { options, level }) => ({
    forces: { gravity: plus(options.gravity, level(random.between(1, 5))) },
  }),
  "gravity: step": (random) => ({ step: random.between(0.03, 0.25) }),
  speed: (random, { shot }) => ({ velocity: times(shot.velocity, 1 + either(random, 0.03, 0.3)) }),
  damping: (random, { options }) => ({
    forces: { linearDamping: (options.linearDamping ?? 0) + random.between(0.03, 0.5) },
  }),
  "origin: muzzle": (random, { shot, metre }) => ({
    start: plus(shot.start, shot.velocity, (random.between(1, 5) * metre) / size(shot.velocity)),
  }),
  "origin: elsewhere": (random, { shot, metre, level }) => ({
    start: plus(plus(shot.start, level(random.between(0, 2))), v(0, either(random, 1, 3) * metre)),
  }),
  delay: (random) => ({ late: random.between(0.05, 1) }),
  "inherited-velocity": (random, { shot, level }) => {
    const inheritedVelocity = level(random.between(2, 15));
    return { velocity: plus(shot.velocity, inheritedVelocity), forces: { inheritedVelocity } };
  },
};

function pathOf({ shot, options }, { forces, step = 0, start = shot.start, velocity = shot.velocity }) {
  const steady = plus(options.gravity, velocity, (options.thrust ?? 0) / size(velocity));
  return (time) =>
    plus(flyWithOptions({ ...options, ...forces }, { start, velocity }, time, 16), steady, (step * time) / 2);
}

function shares(name, count, causeOf) {
  const random = createRandom(SEED, name);
  const counts = {};
  for (let run = 0; run < count * FACTOR; run++) {
    const cause = causeOf(random);
    counts[cause] = (counts[cause] ?? 0) + 1;
  }
  if (process.env.FIGURES) console.log(name, JSON.stringify(counts));
  return (...causes) => causes.reduce((sum, cause) => sum + (counts[cause] ?? 0), 0) / (count * FACTOR);
}

test("it blames nothing in a correct game", () => {
  const share = shares("correct", 100, (random) => {
    const game = anyShot(random);
    const target = watch(random, game, () => game.shot.point);
    return diagnose(game.shot, watch(random, game, pathOf(game, {})), target).cause;
  });
  expect(share("none", "unknown")).toBe(1);
  expect(share("none")).toBeGreaterThan(0.98);
});

test.each(Object.keys(flyIn))("it blames nothing in the real %s, with its preset", (engine) => {
  const share = shares(engine, 30, (random) => {
    const [step, damping] = [1 / pick(random, [30, 60, 144]), pick(random, [undefined, 0.05, 0.15])];
    const game = anyShot(random, engines[engine]({ step, damping }));
    const steps = Array(Math.ceil((1.4 * game.shot.time) / step)).fill(step);
    const flight = [game.shot.start, ...flyIn[engine]({ ...game.shot, gravity: v(0, -9.81), damping }, steps)];
    const path = (time) => flight[Math.round(time / step)];
    return diagnose(game.shot, watch(random, game, path, { tick: step })).cause;
  });
  expect(share("none", "unknown")).toBe(1);
  expect(share("none")).toBeGreaterThan(0.95);
});

test.each(Object.keys(FAULTS))("it names a fault of %s that moves the shell by a metre or more", (name) => {
  const share = shares(name, 50, (random) => {
    for (;;) {
      const game = anyShot(random);
      const fault = FAULTS[name](random, game);
      const path = pathOf(game, fault);
      if (apart(path(Math.max(0, game.shot.time - (fault.late ?? 0))), game.shot.point) >= game.metre)
        return diagnose(game.shot, watch(random, game, path, fault)).cause;
    }
  });
  const [cause] = name.split(":");
  expect(share(cause)).toBeGreaterThanOrEqual(0.9);
  expect(share(cause, "unknown")).toBeGreaterThanOrEqual(0.94);
});

test("it names a target that has turned by 2 m or more", () => {
  const share = shares("prediction", 50, (random) => {
    const game = anyShot(random);
    const { point, time: due } = game.shot;
    const [course, swerve] = [game.level(10), game.level(random.between(2, 20))];
    const target = [];
    for (let time = 0, interval = due / random.between(8, 100); time < due; time += interval) {
      const exact = plus(plus(point, course, time - due), swerve, (time / due) ** 2);
      const noise = v(random.normal(), random.normal(), game.isFlat ? 0 : random.normal());
      target.push({ time, position: plus(exact, noise, 0.02 * game.metre) });
    }
    return diagnose(game.shot, watch(random, game, pathOf(game, {})), target).cause;
  });
  expect(share("prediction")).toBeGreaterThanOrEqual(0.96);
});

test("it seldom names one cause for two large faults, and never calls them none", () => {
  const share = shares("two faults", 50, (random) => {
    const game = anyShot(random);
    const fault = { forces: { gravity: times(game.options.gravity, 1.6) }, velocity: times(game.shot.velocity, 0.8) };
    return diagnose(game.shot, watch(random, game, pathOf(game, fault))).cause;
  });
  expect(share("none")).toBe(0);
  expect(share("unknown")).toBeGreaterThanOrEqual(0.8);
});

test("it seldom blames a correct game from only three to six samples", () => {
  const share = shares("few samples", 300, (random) => {
    const game = anyShot(random);
    const path = pathOf(game, {});
    const samples = Array.from({ length: pick(random, [3, 4, 5, 6]) }, () => {
      const time = random.between(0, game.shot.time);
      const noise = v(random.normal(), random.normal(), game.isFlat ? 0 : random.normal());
      return { time, position: plus(path(time), noise, 0.05 * game.metre) };
    });
    return diagnose(game.shot, samples).cause;
  });
  expect(share("none", "unknown")).toBeGreaterThan(0.995);
});
