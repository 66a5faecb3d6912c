import { describe, expect, test } from "vitest";
import { solveTimed } from "../ballistics/index.ts";
import { quat, rotate } from "../math/quat.ts";
import { addScaled, distance, length, scale, vec3 } from "../math/vec3.ts";
import { SHELL_STEP } from "./physics/havok.ts";
import { rotationOf, velocityOf } from "./state/motion.ts";
import { missOf } from "./state/nearest-pass.ts";
import { shellPosition } from "./state/shells.ts";
import { launchShell } from "./systems/launch-shells.ts";
import { crossing, placeOf, play, setUp, shooter, target } from "./testing/play.ts";

const SPEEDS = [60, 200, 800, 1300, 2000];
const unit = (x, y, z) => scale(vec3(), vec3(x, y, z), 1 / length(vec3(x, y, z)));

/** Launches a weightless shell that is at `point` after `time`, moving at `velocity`; gives how it ends. */
function send(sim, point, velocity, time) {
  const start = addScaled(vec3(), point, velocity, -time);
  const plan = solveTimed({
    origin: start,
    target: { position: point },
    time,
    gravity: 0,
    integratorStep: SHELL_STEP,
  });
  const shell = launchShell(sim, {
    shooter: 0,
    target: 1,
    plan,
    weapon: "shell",
    damage: 0,
    start,
    velocity,
    gravity: 0,
    damping: 0,
  });
  let strayed = 0;
  for (let tick = 1; tick <= time * 60 + 6; tick++) {
    sim.step();
    const impact = sim.state.events.find((event) => event.kind === "impact" && event.shell === shell.id);
    if (impact) return { impact, strayed };
    strayed = Math.max(
      strayed,
      distance(shellPosition(sim.state.shells, shell), addScaled(vec3(), start, velocity, tick / 60)),
    );
  }
  return { strayed, miss: shell.pass && missOf(shell.pass) };
}

// In the hull's frame: a point on its surface, the way out from it, and a course that is square to that.
const GRAZES = [
  ["the top edge of its side", vec3(1.7, 1, 0.5), unit(1, 1, 0), unit(-1, 1, 0.3)],
  ["the top edge of its nose", vec3(0.4, 1, 3), unit(0, 8, 1), unit(2, 1, -8)],
  ["an upright edge", vec3(-1.7, 0.2, -3), unit(-1, 0, -1), unit(1, 0, -1)],
  ["a corner", vec3(1.7, 1, 3), unit(1, 1, 1), unit(1, 0, -1)],
  ["another corner", vec3(-1.7, 1, -3), unit(-1, 2, -1), unit(-1, 0, 1)],
];

describe.each(SPEEDS)("at %i m/s", (speed) => {
  test.each(GRAZES)("5 cm decides a shell that passes %s of a moving hull", async (_, surface, outward, course) => {
    const world = { terrain: { kind: "flat", size: 8000 } };
    const sim = await setUp({ duration: 600, world, tanks: [target([-900, 0]), crossing([700, -300], 15, 37)] });
    const { units } = sim.state;
    // The pass falls at several moments within a tick.
    for (let eighth = 0; eighth < 8; eighth++) {
      for (const clearance of [0.05, -0.05]) {
        const time = 0.1 + (eighth + 0.3) / 480;
        const inWorld = (local) => rotate(vec3(), rotationOf(units, 1, quat()), local);
        const hullVelocity = velocityOf(units, 1, vec3());
        const centre = addScaled(vec3(), placeOf(sim, 1), hullVelocity, time);
        const point = addScaled(vec3(), centre, inWorld(addScaled(vec3(), surface, outward, 0.15 + clearance)), 1);
        const descending = course.y > 0 ? -1 : 1;
        const { impact, strayed, miss } = send(
          sim,
          point,
          addScaled(vec3(), hullVelocity, inWorld(course), speed * descending),
          time,
        );
        const struck = expect(impact?.struck, `clearance ${clearance} at ${eighth}/8`);
        (clearance < 0 ? struck : struck.not).toBe("tank");
        expect(strayed).toBeLessThan(0.002);
        if (clearance > 0) expect((miss ?? impact.miss).distance).toBeCloseTo(0.05, 2);
      }
    }
  });

  test.each(["flat", "hills"])("no shell passes through a 0.2 m wall or %s ground", async (kind) => {
    const world = { terrain: { kind, size: 2000 }, obstacles: [{ center: [100, 40, 0], size: [0.2, 40, 200] }] };
    const sim = await setUp({ duration: 600, world, tanks: [target([-900, 0]), target([-900, 90])] });
    for (let trial = 0; trial < 40; trial++) {
      const time = 0.05 + trial / 2399;
      const atWall = send(sim, vec3(100, 40, trial - 20), scale(vec3(), unit(1, 0, trial / 20 - 1), speed), time);
      expect(atWall.impact?.struck).toBe("obstacle");
      expect(Math.abs(atWall.impact.point.x - 99.75)).toBeLessThan(0.01);
      const [x, z] = [-300 + 7.7 * trial, 13.1 * trial];
      const atGround = send(
        sim,
        vec3(x, sim.physics.scenery.groundAt(x, z), z),
        scale(vec3(), unit(1, -0.4 - trial / 10, 0), speed),
        time,
      );
      const { struck, point } = atGround.impact;
      expect(struck).toBe("ground");
      expect(Math.abs(point.y - sim.physics.scenery.groundAt(point.x, point.z) - 0.15)).toBeLessThan(0.02);
    }
  });
});

test("four hits wreck a tank, which is then left alone", async () => {
  const run = await play({ duration: 30, tanks: [shooter(), { ...crossing([60, -50], 6), invulnerable: false }] });
  expect(run.wrecks).toEqual([{ kind: "wreck", tank: 1, by: 0, shell: 3, tick: run.impacts[3].tick }]);
  expect(run.launches.at(-1).tick).toBeLessThanOrEqual(run.wrecks[0].tick);
  expect(length(velocityOf(run.sim.state.units, 1, vec3()))).toBeLessThan(0.01);
});

test("a hit knocks a tank back, unless it is invulnerable", async () => {
  const hitOnce = (invulnerable) =>
    play({ duration: 6, tanks: [shooter({ reload: 4 }), target([60, 0], undefined, { invulnerable })] });
  expect(placeOf((await hitOnce(false)).sim, 1).x).toBeGreaterThan(60.1);
  expect(placeOf((await hitOnce(true)).sim, 1).x).toBe(60);
});

test("a shell that hits nothing ends off the map, or at the end of its life", async () => {
  for (const [speed, lasts] of [
    [200, 2.5],
    [0.1, 120],
  ]) {
    const sim = await setUp({ duration: 0, tanks: [target([0, 0]), target([50, 0])] });
    send(sim, vec3(0, 30, 0), vec3(speed), 1e-9);
    sim.runToEnd();
    const [{ struck, flightTime }] = sim.state.events;
    expect([struck, flightTime]).toEqual(["nothing", expect.closeTo(lasts, 1)]);
  }
});

test("a shell that starts under a height field ends there", async () => {
  const sim = await setUp({ world: { terrain: { kind: "hills" } }, tanks: [target([0, 0]), target([90, 0])] });
  const { impact } = send(sim, vec3(200, sim.physics.scenery.groundAt(200, 200) - 5, 200), vec3(1, 0, 0), 0.5);
  expect(impact).toMatchObject({ struck: "ground", flightTime: 0 });
});
