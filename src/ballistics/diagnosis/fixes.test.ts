import { expect, test } from "vitest";
import { createGunner, createSquad, diagnose } from "../../gunner/index.ts";
import { createRandom } from "../../math/random.ts";
import { solveExact } from "../index.ts";
import { apart, plus, size, targetAt, v } from "../testing/support.ts";

const FRAME = 1 / 60;
const RADIUS = 0.4;
const PIVOT = v(0, 2, 0);
const enemy = { position: v(110, 1, -20), velocity: v(0, 0, 8) };
const random = createRandom(1);
const along = ({ velocity }, length) => plus(v(), velocity, length / size(velocity));

/** A game's own flight, in Euler steps: its samples, with 2 cm of noise, and how near it comes to the enemy. */
function fly(shot, firedAt, game) {
  const { gravity = v(0, -9.81), damping = 0, step = 1 / 2400, late = 0, launch = () => ({}) } = game;
  let { start: position, velocity } = { ...shot, ...launch(shot, game.mountVelocity) };
  const samples = [];
  let miss = Infinity;
  for (let steps = 1; steps * step < 1.5 * shot.time; steps++) {
    const before = position;
    velocity = plus(plus(velocity, gravity, step), velocity, -damping * step);
    position = plus(position, velocity, step);
    const time = late + steps * step;
    for (let back = 0; back < step; back += 0.001)
      miss = Math.min(
        miss,
        apart(plus(position, plus(before, position, -1), back / step), targetAt(enemy, firedAt + time - back)),
      );
    if (steps % Math.ceil(FRAME / step) === 0)
      samples.push({ time, position: plus(position, v(random.normal(), random.normal(), random.normal()), 0.02) });
  }
  return { shot, samples, miss };
}

/** `fire` runs the game until its gunner fires. */
function createGame(options, game) {
  const squad = createSquad();
  const gunner = createGunner({ squad, position: PIVOT, speed: 60, reload: 1, ...options });
  let now = 0;
  let mountVelocity = options.velocity ?? v();
  const configure = (fix) => {
    gunner.configure(fix);
    mountVelocity = fix.velocity ?? mountVelocity;
  };
  const fire = () => {
    while (now < 20) {
      now += FRAME;
      const [shot] = squad.update(FRAME, { targets: [{ id: 1, ...enemy, position: targetAt(enemy, now) }] });
      if (shot) return fly({ ...shot, ...game.told }, now, { ...game, mountVelocity });
    }
    throw new Error("It never fired");
  };
  return { configure, fire };
}

const fromMuzzle = (shot) => ({ start: plus(PIVOT, along(shot, 3)) });
const fixedSpeed = (shot) => ({ velocity: along(shot, 52) });
const carried = v(2, 0, -5);
/** The game fires along the barrel, and adds `real` whatever the gunner believes. */
const inheriting = (real) => (shot, believed) => ({ velocity: plus(plus(shot.velocity, believed, -1), real) });

test.each([
  ["a stronger gravity", "gravity", {}, { gravity: v(0, -16) }],
  ["a gravity, beside a gravityFactor", "gravity", { gravityFactor: 2 }, { gravity: v(0, -16) }],
  ["a gravity that the gunner thinks is 0", "gravity", { gravity: 0 }, {}],
  ["no gravity", "gravity", {}, { gravity: v() }],
  ["a gravity along z", "gravity", {}, { gravity: v(0, 0, -9.81) }],
  ["an engine's step", "gravity", { speed: 30 }, { step: 0.1 }],
  ["a fixed muzzle speed", "speed", {}, { launch: fixedSpeed }],
  ["a fixed muzzle speed, for a timed gun", "speed", { speed: undefined, time: 3 }, { launch: fixedSpeed }],
  ["a fixed muzzle speed, on the high arc", "speed", { arc: "high" }, { launch: fixedSpeed }],
  ["damping", "damping", {}, { damping: 0.15 }],
  ["less damping than was set", "damping", { linearDamping: 0.3 }, { damping: 0.1 }],
  ["a barrel", "origin", { speed: 24 }, { launch: fromMuzzle }],
  ["a longer barrel", "origin", { speed: 24, barrelLength: 1 }, { launch: fromMuzzle, told: { barrelLength: 1 } }],
  ["a moving gun", "inherited-velocity", {}, { launch: inheriting(carried) }],
  [
    "a moving gun whose shells inherit nothing",
    "inherited-velocity",
    { velocity: carried },
    { launch: inheriting(v()), told: { inheritedVelocity: carried } },
  ],
])("the fix for %s makes the next shot hit", (_, cause, options, game) => {
  const { configure, fire } = createGame(options, game);
  const first = fire();
  expect(first.miss).toBeGreaterThan(2 * RADIUS);
  const diagnosis = diagnose(first.shot, first.samples);
  expect(diagnosis.cause).toBe(cause);
  configure(diagnosis.fix);
  expect(fire().miss).toBeLessThan(RADIUS);
  expect(createGame({ ...options, ...diagnosis.fix }, game).fire().miss).toBeLessThan(RADIUS);
});

test("a shot that is solved for the end of the fix's windUp hits", () => {
  const game = { late: 0.4 };
  const first = createGame({}, game).fire();
  expect(first.miss).toBeGreaterThan(2 * RADIUS);
  const { cause, fix } = diagnose(first.shot, first.samples);
  expect(cause).toBe("delay");
  const shot = solveExact({ origin: PIVOT, target: { ...enemy, position: targetAt(enemy, fix.windUp) }, speed: 60 });
  expect(fly(shot, 0, game).miss).toBeLessThan(RADIUS);
});
