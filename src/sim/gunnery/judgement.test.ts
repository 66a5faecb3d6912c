// @module-tag slow
// The follies that turrets are known for. Each shows with its check switched off, and is gone with it on.

import { describe, expect, test } from "vitest";
import { solverNames } from "../../ballistics/solvers/registry.ts";
import { crossing, play, shooter, straight, target } from "../testing/play.ts";
import { WEAPON_NAMES, WEAPONS } from "../weapons/registry.ts";

const ally = (position, more = {}) => ({ team: "blue", position, ...more });
const mortal = (position, more = {}) => ({ team: "red", position, ...more });
const healthOf = ({ sim }, tank) => sim.state.units.health[tank];

async function withAndWithout(check, scenario) {
  const runs = [await play(scenario({})), await play(scenario({ [check]: false }))];
  if (process.env.FIGURES)
    console.log(expect.getState().currentTestName, ...runs.map((run) => [run.shots, run.hits, run.friendlyHits]));
  return runs;
}

describe("it aims at what can be hit", () => {
  test.each([
    ["over a low wall", { center: [76, 0.75, 0], size: [1, 1.5, 30] }, target([80, 0])],
    ["round a corner", { center: [70, 10, -14], size: [4, 20, 30] }, target([80, 0])],
    [
      "round a corner, at a hull that stands askew",
      { center: [70, 10, 14.5], size: [4, 20, 30] },
      target([80, 0], undefined, { heading: 40 }),
    ],
    ["under a beam", { center: [74, 5.9, 0], size: [1, 10, 30] }, target([80, 0])],
    [
      "over a low wall, at a tank that drives along it",
      { center: [76, 0.7, 0], size: [1, 1.4, 200] },
      crossing([80, -40], 4),
    ],
    ["at point-blank", { center: [400, 1, 400], size: [1, 1, 1] }, target([6, 0])],
    ["at a hull that is nearer than the muzzle", { center: [400, 1, 400], size: [1, 1, 1] }, target([3.6, 0])],
  ])("%s", async (_, obstacle, enemy) => {
    const [on, off] = await withAndWithout("aimPoint", (checks) => ({
      duration: 20,
      world: { obstacles: [obstacle] },
      tanks: [shooter({ solver: "exact", speed: 400, checks }), enemy],
    }));
    expect(on.hits).toBeGreaterThanOrEqual(9);
    expect([on.misses, off.shots]).toEqual([0, 0]);
  });

  test("and says that it cannot depress, not elevate, for one that is too near", async () => {
    const { holds } = await play({ duration: 2, tanks: [shooter({ checks: { aimPoint: false } }), target([7, 0])] });
    expect([...holds]).toEqual(["too-low"]);
  });
});

describe("it does not waste shots", () => {
  const battery = (gunner) => [0, 1, 2, 3, 4].map((n) => shooter(gunner, { position: [0, 9 * n] }));
  const enemies = [0, 1, 2, 3, 4].map((n) => mortal([110 + 15 * n, 50 * (n % 2)]));

  test.each(["linear", "auto"])("five killing shells destroy five tanks, with %s", async (predictor) => {
    const [on, off] = await withAndWithout("overkill", (checks) => ({
      duration: 10,
      tanks: [...battery({ ammo: 1, damage: 100, predictor, checks }), ...enemies],
    }));
    expect(on.wrecks.length).toBe(5);
    expect(off.wrecks.length).toBeLessThan(4);
    // A hit on a wreck is no hit.
    expect([off.shots, off.hits]).toEqual([5, off.wrecks.length]);
  });

  test("as many shells go to a target as it takes, and it says why no more do", async () => {
    const run = await play({ duration: 10, tanks: [...battery({ damage: 34, reload: 1 }), enemies[0]] });
    expect([run.shots, run.wrecks.length]).toEqual([3, 1]);
    expect(run.holds).toContain("overkill");
  });

  test("shells that will miss hold nobody back", async () => {
    const circler = mortal([110, 0], { driver: { kind: "circle", radius: 20, speed: 12 } });
    const [on, off] = await withAndWithout("overkill", (checks) => ({
      duration: 12,
      tanks: [...battery({ damage: 100, speed: 40, checks }), circler],
    }));
    expect(on.shots).toEqual(off.shots);
    expect(on.shots).toBeGreaterThan(20);
  });
});

describe("it does not hurt friends", () => {
  test.each([
    ["an ally in the blast", "ally-in-blast", 2, [target([90, 0]), ally([90, -8])]],
    [
      "an ally that drives into it",
      "ally-in-blast",
      2,
      [target([90, 0]), ally([97, -30], { driver: straight([97, -30], 0, 6) })],
    ],
    ["itself", "self-in-blast", 0, [target([0, 9])]],
  ])("a mortar spares %s", async (_, reason, victim, others) => {
    const [on, off] = await withAndWithout("splash", (checks) => ({
      duration: 8,
      tanks: [shooter({ weapon: "mortar", minRange: 0, checks }), ...others],
    }));
    expect(healthOf(on, victim)).toBe(100);
    expect(on.holds).toContain(reason);
    expect(healthOf(off, victim)).toBeLessThan(95);
  });

  const scattering = (checks, place) => ({
    duration: 50,
    tanks: [
      shooter({ solver: "exact", speed: 400, dispersion: 1.2, reload: 0.5, checks }),
      target([120, 0]),
      ally(place, { invulnerable: true }),
    ],
  });

  test.each([
    ["scatter", "ally-in-scatter", [70, -4.1]],
    ["overshoot", "ally-behind", [132, 4]],
  ])("the %s check keeps stray shells off an ally", async (check, reason, place) => {
    const [on, off] = await withAndWithout(check, (checks) => scattering(checks, place));
    expect(on.friendlyHits).toBe(0);
    expect(on.holds).toContain(reason);
    expect(off.friendlyHits).toBeGreaterThan(3);
  });

  test("a miss at a tank that turns would hit the ally behind it", async () => {
    const [on, off] = await withAndWithout("overshoot", (checks) => ({
      tanks: [
        shooter({ solver: "exact", speed: 130, reload: 0.5, predictor: "direct", checks }),
        target([60, 0], { kind: "circle", radius: 8, speed: 9 }),
        ...[-4, 4].map((z) => ally([84, z], { invulnerable: true })),
      ],
    }));
    expect(on.friendlyHits).toBe(0);
    expect(on.shots).toBeGreaterThan(10);
    expect(off.friendlyHits).toBeGreaterThan(5);
  });

  test("allies that are well clear, or behind a target that it cannot miss, cost it no shot", async () => {
    const shotsWith = async (gunner, place) =>
      (await play({ duration: 20, tanks: [shooter(gunner), target([120, 0]), ally(place)] })).shots;
    for (const [gunner, place] of [
      [{ weapon: "mortar" }, [120, 13]],
      [{ speed: 400, dispersion: 1.2 }, [70, 11]],
      [{ speed: 400, dispersion: 1.2 }, [170, 20]],
      [{ speed: 400 }, [130, 0]],
    ])
      expect(await shotsWith(gunner, place)).toBe(await shotsWith(gunner, [-400, 0]));
  });
});

describe("it does not dither", () => {
  test("between two targets that take turns at being the nearer", async () => {
    const driver = { kind: "circle", radius: 15, speed: 13 };
    const [on, off] = await withAndWithout("commitment", (checks) => ({
      duration: 40,
      tanks: [
        shooter({ reaction: 4, reload: 1, speed: 35, turnRate: 720, predictor: "turn", checks }),
        target([18, 0], driver),
        target([-48, 0], driver),
      ],
    }));
    expect(on.hits).toBeGreaterThanOrEqual(32);
    expect(off.shots).toBeLessThan(5);
  });

  test.each(["linear", "turn", "auto"])("after a target that outruns its turret, with %s", async (predictor) => {
    const { hits, misses } = await play({
      duration: 60,
      tanks: [
        shooter({ solver: "exact", speed: 200, turnRate: 8, predictor }),
        target([-25, 0], { kind: "circle", radius: 25, speed: 15 }),
      ],
    });
    // It laps the gun five times.
    expect(hits).toBeGreaterThanOrEqual(5);
    expect(misses).toBe(0);
  });
});

describe("it predicts sanely", () => {
  test.each([
    ["side", "linear", {}],
    ["nose", "linear", { heading: 90 }],
    ["nose", "turn", { heading: 90 }],
    ["side, on the move", "linear", { position: [80, -40], driver: straight([80, -40], 0, 3) }],
  ])("a knock on the %s is not a course, for %s", async (_, predictor, pose) => {
    const [on, off] = await withAndWithout("knockBack", (checks) => ({
      duration: 25,
      tanks: [
        shooter({ weapon: "cannon", damage: 1, reload: 0.55, predictor, checks }),
        mortal([80, 0], { health: 1e4, ...pose }),
      ],
    }));
    expect(on.shots).toBeGreaterThan(40);
    expect(on.hits / on.shots).toBeGreaterThanOrEqual(0.95);
    expect(off.misses).toBeGreaterThan(on.misses);
  });

  test("a tank that drives at the map's edge will stop there", async () => {
    const [on, off] = await withAndWithout("bounds", (checks) => ({
      duration: 8,
      world: { terrain: { size: 200 } },
      tanks: [shooter({ speed: 35, reload: 0.5, checks }), crossing([60, 50], 10)],
    }));
    expect(on.misses).toBe(0);
    expect(off.misses).toBeGreaterThan(3);
  });

  test.each([90, -90])("a missile follows a target on a course of %i° up or down a slope", async (course) => {
    const { hits, shots } = await play({
      duration: 9,
      world: { terrain: { kind: "slope", angle: 20, size: 400 } },
      tanks: [shooter({ weapon: "missile", ammo: 9, reload: 1 }), crossing([-course / 2, 80], 9, course)],
    });
    expect(shots).toBeGreaterThan(7);
    expect(hits).toEqual(shots);
  });

  // In air, only the drag solver claims to allow for it: the crosswind preset shows what the others do.
  const combinations = WEAPON_NAMES.flatMap((weapon) =>
    solverNames().flatMap((solver) => [
      [weapon, solver, 0],
      ...(solver === "drag" || WEAPONS[weapon].ignoresAir ? [[weapon, solver, 0.003]] : []),
    ]),
  );
  test.each(combinations)(
    "plan and flight agree for the %s, with the %s solver and drag %d",
    async (weapon, solver, drag) => {
      const run = await play({
        duration: 3,
        world: { drag, wind: [8, 0, -9] },
        tanks: [shooter({ weapon, solver, speed: 70, time: 2, dispersion: 0 }), target([0, 70])],
      });
      expect(run.shots).toBeGreaterThan(0);
      expect(run.misses).toBe(0);
      expect(run.maxArcError).toBeLessThan(0.01);
    },
  );
});

test("a casemate fires only within its arc, and never turns beyond it", async () => {
  const yaws = [];
  const run = await play(
    {
      duration: 40,
      tanks: [
        shooter({ yawLimits: [-25, 25], reload: 1, predictor: "turn" }, { heading: 90 }),
        target([-60, 0], { kind: "circle", radius: 60, speed: 12 }),
      ],
    },
    (sim) => yaws.push(Math.abs(sim.state.turrets.yawAt(0, sim.tick / 60))),
  );
  expect(run.hits).toBeGreaterThanOrEqual(4);
  expect(run.misses).toBe(0);
  expect(run.holds).toContain("outside-arc");
  expect(Math.max(...yaws)).toBeCloseTo(25, 6);
});
