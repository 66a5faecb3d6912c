import { describe, expect, test } from "vitest";
import { anglesOf, apexOf } from "../../ballistics/index.ts";
import { flyingShells, shellAge } from "../state/shells.ts";
import { controlOf, crossing, placeOf, play, shooter, target } from "../testing/play.ts";

const careful = { solver: "exact", arc: "auto" };
const report = ({ shots, hits, blocked, friendlyHits }) =>
  process.env.FIGURES && console.log(expect.getState().currentTestName, { shots, hits, blocked, friendlyHits });

describe("each check prevents a fault that shows without it", () => {
  async function withAndWithout(check, scenario) {
    const runs = [await play(scenario({})), await play(scenario({ [check]: false }))];
    runs.forEach(report);
    return runs;
  }

  test("a 20 m ridge halfway is lobbed over", async () => {
    const [on, off] = await withAndWithout("scenery", (checks) => ({
      world: { obstacles: [{ center: [100, 10, 0], size: [10, 20, 400] }] },
      tanks: [shooter({ ...careful, checks }), crossing([200, -60], 2)],
    }));
    expect(on.shots).toBeGreaterThanOrEqual(30);
    expect([on.hits, on.blocked]).toEqual([on.shots, 0]);
    expect(apexOf(on.launches[0].shot).point.y).toBeGreaterThan(100);
    expect([off.hits, off.blocked]).toEqual([0, 30]);
  });

  test("a column of allies just short of the target is fired between", async () => {
    const column = Array.from({ length: 30 }, (_, place) => ({ ...crossing([190, 20 - 17 * place], 8), team: "blue" }));
    const [on, off] = await withAndWithout("allies", (checks) => ({
      tanks: [shooter({ ...careful, speed: 300, checks }), target([200, 0]), ...column],
    }));
    expect(on.shots).toBeGreaterThanOrEqual(28);
    expect([on.hits, on.friendlyHits]).toEqual([on.shots, 0]);
    expect(on.holds).toContain("ally-in-way");
    expect(off.friendlyHits).toBeGreaterThan(5);
  });

  test("a slow turret that starts facing away waits until it is on its aim", async () => {
    const [on, off] = await withAndWithout("laid", (checks) => ({
      tanks: [shooter({ ...careful, turnRate: 10, checks }, { heading: -90 }), crossing([200, -200], 8)],
      duration: 45,
    }));
    expect(on.shots).toBeGreaterThanOrEqual(15);
    expect(on.hits).toBe(on.shots);
    expect(off.misses).toBeGreaterThan(5);
  });

  test("a thin wall 2 m ahead of the pivot is not fired into or through", async () => {
    const [on, off] = await withAndWithout("barrel", (checks) => ({
      world: { obstacles: [{ center: [2, 2.5, 0], size: [0.2, 5, 30] }] },
      tanks: [shooter({ ...careful, checks }), target([200, 0])],
    }));
    expect(on.shots).toBeGreaterThanOrEqual(30);
    expect([on.hits, on.blocked]).toEqual([on.shots, 0]);
    for (const { shot } of on.launches) expect(shot.start.x).toBeLessThan(1.9);
    expect(off.blocked).toBe(off.shots);
    expect(off.impacts[0]).toMatchObject({ struck: "obstacle", point: { x: expect.closeTo(1.75, 1) } });
  });
});

test("an ally that brakes to a stop in the line of fire is not hit", async () => {
  for (const reaction of [1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5]) {
    const ally = { team: "blue", position: [193, -45], driver: { kind: "patrol", waypoints: [[193, 0]], speed: 10 } };
    const run = await play({
      duration: 10,
      tanks: [shooter({ speed: 150, reaction, reload: 0.5 }), target([200, 0]), ally],
    });
    expect(run.friendlyHits).toBe(0);
    expect(run.holds).toContain("ally-in-way");
  }
});

test("a slow turret turns to where the aim will be, and fires on arriving", async () => {
  const goals = [];
  const run = await play({ duration: 20, tanks: [shooter({ turnRate: 10 }), crossing([150, 0], 12, 180)] }, (sim) => {
    goals.push(controlOf(sim).turretControl.rendezvous?.goal.yaw);
  });
  const { yaw } = anglesOf(run.launches[0].shot);
  expect(goals[0]).toBeCloseTo(yaw, 0);
  expect(Math.abs(run.launches[0].tick / 60 - yaw / 10)).toBeLessThan(0.1);
});

describe("a gunner holds fire and says why", () => {
  const wall = { obstacles: [{ center: [100, 10, 0], size: [10, 20, 400] }] };
  test.each([
    ["no-target", {}, { maxRange: 150 }, target([200, 0])],
    ["no-target", {}, { minRange: 250 }, target([200, 0])],
    ["no-target", {}, {}, { ...target([200, 0]), team: "blue" }],
    ["unreachable", {}, { solver: "exact" }, target([400, 0])],
    ["unreachable", {}, { speed: 10 }, crossing([50, 0], 15, 90)],
    ["inside-barrel", {}, { checks: { aimPoint: false } }, target([3.5, 0])],
    ["arc-blocked", wall, { solver: "exact" }, target([200, 0])],
    ["arc-blocked", wall, {}, target([200, 0])],
    ["too-high", {}, { solver: "exact", arc: "high", speed: 300 }, target([100, 0])],
    ["too-long", { gravity: 0 }, { speed: 1 }, target([200, 0])],
  ])("%s (%#)", async (reason, world, gunner, other) => {
    const run = await play({ duration: 5, world, tanks: [shooter(gunner), other] });
    expect([run.shots, [...run.holds]]).toEqual([0, [reason]]);
  });
});

test("elevation limits are the hull's, not the horizon's", async () => {
  // Straight down a 20° slope is about level for a hull that stands on it; a steep lob uphill would lean past upright.
  const world = { terrain: { kind: "slope", angle: 20 } };
  const downhill = await play({ duration: 6, world, tanks: [shooter({ speed: 200 }), target([-100, 0])] });
  expect(anglesOf(downhill.launches[0].shot).elevation).toBeLessThan(-15);
  expect(downhill.hits).toBe(downhill.shots);
  const lob = { solver: "exact", arc: "high" };
  // This lob is 70.5° above the horizon, which is 90° off the deck.
  const upright = await play({ duration: 6, world, tanks: [shooter(lob), target([-270, 0])] });
  expect([...upright.holds]).toEqual(["too-high"]);
});

describe("choosing a target", () => {
  const targetsOf = ({ launches }) => launches.map((launch) => launch.target);

  test("a slow turret prefers a far target ahead to a near one behind", async () => {
    const tanks = [target([0, -60]), target([0, 200])];
    expect(targetsOf(await play({ duration: 4, tanks: [shooter({ turnRate: 10 }), ...tanks] }))).toEqual([2, 2]);
    expect(targetsOf(await play({ duration: 4, tanks: [shooter({ turnRate: 720 }), ...tanks] }))).toEqual([1, 1]);
  });

  test("it passes over any number of covered targets for one in the open", async () => {
    const covered = Array.from({ length: 11 }, (_, place) => target([60, 8 * place - 40]));
    const world = { obstacles: [{ center: [50, 10, 0], size: [2, 20, 120] }] };
    const run = await play({ duration: 12, world, tanks: [shooter(), ...covered, target([-300, 300])] });
    expect(new Set(targetsOf(run))).toEqual(new Set([12]));
  });

  test("it does not flicker between two that take turns to be nearest", async () => {
    const seen = [];
    const orbit = (x, heading) => target([x, 150], { kind: "circle", radius: 8, speed: 5 }, { heading });
    await play({ tanks: [shooter(), orbit(-30, 0), orbit(30, 180)] }, (sim) =>
      seen.push(controlOf(sim).engagement.target),
    );
    expect(new Set(seen).size).toBe(1);
  });

  test("it changes to one that comes clearly nearer, and moves on from a wreck", async () => {
    const run = await play({
      duration: 40,
      tanks: [shooter(), target([0, 200]), { ...crossing([40, 330], 12, 180), invulnerable: false }],
    });
    expect(targetsOf(run).filter((tank, shot, all) => tank !== all[shot - 1])).toEqual([1, 2, 1]);
  });

  test("it does not shell a wreck that hides its target", async () => {
    const run = await play({
      duration: 20,
      tanks: [shooter({ speed: 600, damage: 100 }), { ...target([92, 0]), invulnerable: false }, target([100, 0])],
    });
    expect(run.shots).toBe(1);
    expect(run.holds).toContain("wreck-in-way");
  });
});

describe("skill", () => {
  test("dispersion scatters shots by its angle", async () => {
    const flat = { gravity: 0 };
    const sideways = [];
    await play(
      { duration: 40, world: flat, tanks: [shooter({ dispersion: 0.5, reload: 0.1 }), target([0, 100])] },
      (sim) => {
        for (const shell of flyingShells(sim.state.shells))
          if (shellAge(sim.state.shells, shell) === 0)
            sideways.push((Math.atan2(shell.course.x, shell.course.z) * 180) / Math.PI);
      },
    );
    expect(Math.hypot(...sideways) / Math.sqrt(sideways.length)).toBeCloseTo(0.5, 1);
  });

  test("reaction time delays the first shot", async () => {
    const run = await play({ duration: 5, tanks: [shooter({ reaction: 1.5 }), target([0, 100])] });
    expect(run.launches[0].tick).toBe(91);
  });

  test("the ranging error shrinks with each shot", async () => {
    const run = await play({ duration: 10, tanks: [shooter({ rangingError: 24 }), target([0, 100])] });
    const { x, z } = placeOf(run.sim, 1);
    const errors = run.launches.map(({ shot }) => Math.hypot(shot.point.x - x, shot.point.z - z));
    expect(errors).toEqual([24, 12, 6, 3, 1.5].map((metres) => expect.closeTo(metres, 6)));
    expect(run.impacts[0].miss).not.toBeNull();
    expect(run.impacts[4].miss).toBeNull();
  });
});
