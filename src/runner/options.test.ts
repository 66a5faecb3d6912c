// @module-tag slow
// For any pair of options, at each level, changing one changes the shot or is refused by name.
// The options are listed by the code, and each must have a row here.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as library from "../ballistics/index.ts";
import { solverNamed, solverNames } from "../ballistics/solvers/registry.ts";
import { apart, flyWithOptions, runs, targetAt, v } from "../ballistics/testing/support.ts";
import { createGunner, createSquad } from "../gunner/index.ts";
import { OPTION_NAMES } from "../gunner/options.ts";
import { checkScenario } from "../scenario/check.ts";
import { describeFormat } from "../scenario/json-schema.ts";
import { fieldName } from "../scenario/messages.ts";
import { FORMAT_VERSION } from "../scenario/schema.ts";
import { flyingShells, shellPosition } from "../sim/state/shells.ts";
import { setUp } from "../sim/testing/play.ts";
import { WEAPON_NAMES, WEAPONS } from "../sim/weapons/registry.ts";

/**
 * An option is changed `from` one value, or from being left out, `to` another. While its partner is changed, it has each of the
 * values `held`, which for a limit are those that leave a shot. `where` gives the options without which it has nothing to act on.
 */
const row = (to, more = {}) => ({ to, held: [to], ...more });
const limit = (to, held, more = {}) => row(to, { held: [held], ...more });

const SHELL = {
  speed: row(70, { from: 60 }),
  arc: row("high"),
  maxApex: row(0.2),
  time: row(2),
  drag: row(0.001),
  gravity: limit(1, 11),
};
const IN_LIBRARY = {
  ...SHELL,
  wind: row(v(3, 0, 8)),
  thrust: row(2),
  barrelLength: row(2),
  integratorStep: row(0.02),
  linearDamping: row(0.05),
  dampingDelay: row(0.1),
  maxTime: limit(0.1, 50),
  minHeight: limit(500, -50),
};
const GUN = {
  solver: row("exact", { from: "compensated", held: solverNames() }),
  predictor: row("direct"),
  reload: row(0.7),
  readyAfter: limit(2.4, 0.3),
  burst: row(2),
  burstInterval: row(0.45, { where: { burst: 2 } }),
  windUp: limit(2.4, 0.05),
  elevationRate: limit(0.1, 120, { where: { arc: "low" } }),
  ammo: limit(1, 50),
  turnRate: limit(15, 120),
  elevationLimits: limit([-90, -80], [-20, 90]),
  yawLimits: limit([150, 210], [-90, 90]),
  minRange: limit(140, 1),
  maxRange: limit(10, 500),
  gravityFactor: limit(0.1, 1.1),
  damage: limit(1000, 1, { where: { predictor: "linear", arc: "low" } }),
  dispersion: row(0.1),
  reaction: limit(2.4, 0.3),
  rangingError: row(0.5),
  rangingKept: row(0.9),
  minHitChance: limit(1, 0),
  maxHitRate: limit(0, 1),
  sensorNoise: row(0.01),
  sensorDelay: row(0.2),
  checks: limit({ laid: false }, { barrel: false }, { where: { turnRate: 15 } }),
};

const pairsOf = (names) =>
  names.flatMap((first) => names.filter((name) => name !== first).map((name) => [first, name]));

/** Every pair of the options that choose a solver, each of the others beside `speed`, and a seeded sample of all pairs. */
function somePairsOf(names, count) {
  const choosing = names.filter(
    (name) => ["solver", "weapon", "wind", "thrust", ...Object.keys(SHELL)].includes(name) && name !== "gravity",
  );
  const others = names.filter((name) => !choosing.includes(name)).map((name) => ["speed", name]);
  return [...pairsOf(choosing), ...others, ...fc.sample(fc.constantFrom(...pairsOf(names)), runs(count))];
}

/** `run` gives a shot or throws, `base` gives what it requires, and `isExcused` says that a change must do nothing. */
async function expectObeyed(pairs, rows, run, base, isExcused = (_name, _options) => false) {
  const outcomes = new Map();
  async function outcomeOf(options) {
    const key = JSON.stringify(Object.entries(options).sort());
    try {
      if (!outcomes.has(key)) outcomes.set(key, { shot: JSON.stringify(await run(options)) });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      outcomes.set(key, { refusal: error.message });
    }
    return outcomes.get(key);
  }
  const faults = [];
  for (const [partner, name] of pairs) {
    const { from, to, where } = rows[name];
    for (const held of rows[partner].held) {
      const [before, after] = [from, to].map((value) => {
        const options = { [partner]: held, ...where, ...(value !== undefined && { [name]: value }) };
        return { ...base(options), ...options };
      });
      const [was, is] = [await outcomeOf(before), await outcomeOf(after)];
      const fault = isExcused(name, after)
        ? (is.shot !== was.shot || is.refusal !== was.refusal) && "should not matter"
        : is.refusal
          ? !(was.refusal || is.refusal.includes(name)) && `is not named in "${is.refusal}"`
          : is.shot === was.shot && "is ignored";
      if (fault) faults.push(`${name} ${fault}, in ${JSON.stringify(after)}`);
    }
  }
  expect(faults).toEqual([]);
}

const speedOrTime = ({ time, solver }) => (solver === "timed" ? { time: time ?? 3 } : time ? {} : { speed: 60 });

describe("the solvers", () => {
  const rows = {
    ...IN_LIBRARY,
    origin: row(v(1, 3, 0)),
    inheritedVelocity: row(v(2, 0, 3), { where: { barrelLength: 1 } }),
    height: row(10),
    yaw: row(60, { where: { drag: 0.001, wind: v(3, 0, 8) } }),
  };
  const target = { position: v(60, 1, 80), velocity: v(4, 0, -3) };
  const path = (time) => targetAt(target, time);
  const turret = { yaw: 0, elevation: 0, turnRate: 90 };
  const OWN = {
    compensated: { speed: 60 },
    exact: { speed: 60 },
    apex: { speed: 60, maxApex: 2 },
    timed: { time: 3 },
    drag: { speed: 60 },
    rocket: { speed: 60, thrust: 1 },
  };
  const byName = (solver) => solverNamed(solver).solve;

  /** The names that a function looks up in its options. */
  function readBy(solve, options) {
    const names = new Set();
    solve(new Proxy(options, { get: (given, name) => names.add(name) && given[name] }));
    return [...names];
  }
  const gun = { origin: v(), speed: 60, maxApex: 2, time: 3, thrust: 0 };
  const read = Object.keys(OWN).flatMap((solver) => [
    ...readBy(byName(solver), { ...gun, target }),
    ...readBy(library.solvePath, { ...gun, solver, path }),
  ]);
  // These say what to hit, with which solver, and where to start looking.
  const names = [...new Set(read)].filter((name) => !["target", "path", "solver", "timeHint"].includes(name));
  const ofRange = readBy(library.greatestRange, { speed: 60 });

  test("have a row for each option", () => {
    expect([...new Set([...names, ...ofRange])].sort()).toEqual(Object.keys(rows).sort());
  });

  /** A shot that is given must also arrive, under every force that the options hold. */
  const arriving = (solve) => (options) => {
    const shot = solve(options);
    if (shot.ok && !options.integratorStep && !options.dampingDelay) {
      const end = flyWithOptions({ ...options, gravity: v(0, -shot.gravity) }, shot, shot.time, 40);
      expect(apart(end, path(shot.delay + shot.time)), JSON.stringify(options)).toBeLessThan(0.05);
    }
    return shot;
  };

  test.each(Object.keys(OWN))("%s, by name, ignores only another solver's speed, maxApex or time", async (solver) => {
    const base = () => ({ origin: v(), ...OWN[solver] });
    const isExcused = (name) => ["speed", "maxApex", "time"].includes(name) && !(name in OWN[solver]);
    const along = (options) => library.solvePath({ ...options, solver, path });
    const plain = (options) => byName(solver)({ ...options, target });
    for (const solve of [plain, along]) await expectObeyed(pairsOf(names), rows, arriving(solve), base, isExcused);
  });

  test.each([
    ["solvePath", (options) => library.solvePath({ ...options, path })],
    ["solveTurning", (options) => library.solveTurning({ ...options, target, turret })],
  ])("%s, with no solver named, ignores nothing", async (_, solve) => {
    await expectObeyed(pairsOf(names), rows, arriving(solve), (options) => ({ origin: v(), ...speedOrTime(options) }));
  });

  test("greatestRange ignores nothing", async () => {
    const pairs = fc.sample(fc.constantFrom(...pairsOf(ofRange)), runs(25));
    const alone = ofRange.map((name) => [name === "speed" ? "height" : "speed", name]);
    const lifted = { ...rows, gravity: row(11) };
    await expectObeyed([...alone, ...pairs], lifted, library.greatestRange, () => ({ speed: 60 }));
  });
});

describe("createGunner", () => {
  const eitherSide = ({ position }) => ({
    forecast() {
      const outcomes = [-9, 9].map((aside) => ({ path: () => v(position.x + aside, 1, 80), weight: 10 + aside / 9 }));
      return { path: outcomes[0].path, outcomes };
    },
  });
  const rows = {
    ...IN_LIBRARY,
    ...GUN,
    solver: { ...GUN.solver, held: [...solverNames(), "rocket"] },
    splashRadius: limit(200, 1),
    shellRadius: limit(30, 0.1),
    bounds: limit(
      { min: v(-9, -9, -9), max: v(9, 9, 9) },
      { min: v(-900, -90, -900), max: v(900, 90, 900) },
      { where: { predictor: "linear" } },
    ),
    seed: row(5, { where: { sensorNoise: 0.01 } }),
    squad: limit("with a mate", "alone"),
    priority: row("strongest", { where: { hasRival: true } }),
    coveringFire: row(true, { where: { predictor: eitherSide } }),
    focus: limit(3, 99, { where: { hasRival: true } }),
    muzzles: row([v(1, 0, 0)]),
    plane: row("xy"),
    holdFire: limit(true, false),
    yaw: limit(-170, 20),
    elevation: limit(-89, 10, { where: { turnRate: 60 } }),
    position: row(v(1, 2)),
    velocity: row(v(1, 0, 0)),
    rotation: limit({ x: 0, y: 1, z: 0, w: 0 }, { x: 0, y: 0.1, z: 0, w: 1 }),
  };

  /** Three seconds of fire at a target that turns, with an ally behind the gun. A squad's mate has shells that destroy. */
  function shotsOf({ hasRival, ...options }) {
    const squad = options.squad && createSquad();
    if (options.squad === "with a mate") createGunner({ speed: 30, damage: 100, position: v(5, 2), squad });
    const gunner = createGunner({ reload: 0.5, position: v(0, 2), ...options, squad });
    return Array.from({ length: 15 }, (_, frame) => {
      const position = v(40 + frame, 1, 80 + frame * frame * 0.002);
      const units = {
        targets: [
          { id: 1, position, radius: 3, health: 100 },
          ...(hasRival ? [{ id: 3, position: v(70, 1, 95), radius: 3, health: 200 }] : []),
        ],
        allies: [{ id: 2, position: v(0, 0, -20) }],
      };
      gunner.squad.update(0.2, units);
      return gunner.aim.fire;
    });
  }

  test("has a row for each option", () => expect([...OPTION_NAMES].sort()).toEqual(Object.keys(rows).sort()));

  test("ignores nothing", () => expectObeyed(somePairsOf(OPTION_NAMES, 150), rows, shotsOf, speedOrTime));
});

describe("a scenario", () => {
  const AIR = ["gravity", "drag", "wind"];
  const air = { drag: 0.001, wind: [3, 0, 8] };
  const rows = {
    ...SHELL,
    ...GUN,
    wind: row(air.wind),
    weapon: row("mortar", { held: WEAPON_NAMES }),
    targets: limit(["air"], ["ground"]),
    correctsForWind: limit(false, true, { where: air }),
    breach: limit(true, false, { where: { isWalled: true } }),
    priority: row("strongest", { where: { hasRival: true } }),
    bugs: row({ firingDelay: 0.1 }),
    coveringFire: row(true, { where: { predictor: "auto", speed: 25, isErratic: true } }),
  };
  const { world, tanks } = describeFormat().properties;
  const names = [...Object.keys(tanks.items.properties.gunner.properties), ...AIR];

  /** The launches of the first second, or of long enough to learn an erratic target, and where their shells are then. */
  async function shellsOf({ gravity, drag, wind, isWalled, hasRival, isErratic, ...gunner }) {
    const obstacles = isWalled ? [{ center: [20, 100, 40], size: [100, 200, 1], health: 1e5, look: "tower" }] : [];
    const { scenario, faults } = checkScenario({
      version: FORMAT_VERSION,
      world: { gravity, drag, wind, obstacles, terrain: { kind: "flat", size: 200 } },
      tanks: [
        { team: "blue", position: [0, 0], gunner: { reload: 0.25, turnRate: 900, ...gunner } },
        {
          team: "red",
          position: [25, 55],
          driver: isErratic ? { kind: "orbiter", interval: 0.5 } : { kind: "circle", radius: 30, speed: 4 },
          invulnerable: isErratic,
        },
        ...(hasRival ? [{ team: "red", position: [50, 60], health: 200 }] : []),
      ],
    });
    if (faults) throw new RangeError(faults.map(({ path, message }) => `${fieldName(path)} ${message}`).join());
    const sim = await setUp(scenario);
    while (sim.tick < (isErratic ? 900 : 60)) sim.step();
    const { digest, shells } = sim.state;
    return [digest.words(), flyingShells(shells).map((shell) => shellPosition(shells, shell))];
  }

  test("has a row for each setting of a gunner, and of the world that acts on shells", () => {
    const scenery = "landscape timeOfDay visibility terrain bodies craters obstacles waters roads".split(" ");
    expect(Object.keys(world.properties).sort()).toEqual([...AIR, ...scenery].sort());
    expect(names.toSorted()).toEqual(Object.keys(rows).sort());
  });

  /** A mortar's bomb and a missile do not feel the air, and a solver that ignores it has no wind to correct for. */
  const feelsNoAir = (name, { weapon = "shell", solver = "drag" }) =>
    (WEAPONS[weapon].ignoresAir && ["drag", "correctsForWind"].includes(name)) ||
    (solver !== "drag" && name === "correctsForWind");

  test("ignores nothing", () => expectObeyed(somePairsOf(names, 20), rows, shellsOf, () => ({}), feelsNoAir));
});
