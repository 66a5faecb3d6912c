// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { solverNames } from "../ballistics/solvers/registry.ts";
import { WATCHED_GUNNERS } from "../protocol/frame.ts";
import { SHELL, TICKS_PER_SECOND } from "../protocol/rules.ts";
import { PREDICTOR_NAMES } from "../tracking/predictors/registry.ts";
import { captureFrame } from "./frames.ts";
import { ShotLog } from "./inspection/shot-log.ts";
import { flyingShells, shellAge, shellPosition } from "./state/shells.ts";
import { isPresent } from "./state/units.ts";
import { placeOf, setUp } from "./testing/play.ts";
import { WEAPON_NAMES } from "./weapons/registry.ts";

const RUNS = 25 * Number(process.env.RUNS_FACTOR ?? 1);
const DURATION = 3;

const any = fc.constantFrom;
/** Each setting is given one time in three, so that most gunners still fire. */
const some = (fields) =>
  fc
    .record(
      Object.fromEntries(
        Object.entries(fields).map(([key, value]) => [key, fc.oneof(any(undefined), any(undefined), value)]),
      ),
    )
    .map((record) => JSON.parse(JSON.stringify(record)));

/** In halves of the map's side: one spot twice, its neighbour, corners and edges. */
const spot = any([0, 0], [0, 0], [0.01, 0.005], [0.3, 0], [-1, 1], [1, 0], [0.2, -0.7], [-0.4, 0.1]);
const speed = any(0, 8, 40, 200);
const waypoints = fc.array(fc.oneof(spot, any([40, 40])), { minLength: 1, maxLength: 3 });

const driver = fc.oneof(
  any(undefined),
  fc.record({ kind: any("patrol"), waypoints, speed, pause: any(0, 1) }),
  any({ kind: "slalom" }),
  fc.record({ kind: any("convoy"), waypoints, speed }),
  fc.record({
    kind: any("circle", "eight", "stop-go", "wanderer", "dodger", "orbiter", "surfer", "skirmisher"),
    speed,
  }),
);

const gunner = some({
  weapon: any(...WEAPON_NAMES),
  predictor: any(...PREDICTOR_NAMES),
  solver: any(...solverNames()),
  arc: any("low", "high", "auto"),
  speed: any(1, 60, 2000, 5000),
  reload: any(0, 0.3, 3600),
  readyAfter: any(0.5, 3600),
  burst: any(3, 100),
  gravityFactor: any(0, 10),
  turnRate: any(0.1, 100_000),
  damage: any(0, 1e6),
  maxApex: any(0, 1e5),
  time: any(0.01, 20),
  dispersion: any(1, 45),
  rangingError: any(500),
  sensorNoise: any(1, 50),
  sensorDelay: any(1),
  checks: any({ barrel: false, scenery: false, allies: false, laid: false }),
  bugs: some({
    aimsFromPivot: any(true),
    staleVelocity: any(600),
    firingDelay: any(0.01, 5),
    assumedGravity: any(0, 10),
    assumedSpeed: any(0.1, 10),
    damping: any(10),
    engineStep: any(1),
    forgetsOwnVelocity: any(true),
  }),
});

const scenarios = fc
  .record({
    seed: fc.nat(),
    size: any(20, 200, 200, 300, 300),
    terrain: any(
      { kind: "flat" },
      { kind: "hills" },
      { kind: "hills", height: 200, wavelength: 20 },
      { kind: "slope", angle: 35 },
    ),
    world: some({
      bodies: any("keyframed"),
      gravity: any(0, 100),
      drag: any(0.003, 0.1),
      wind: any([200, -200, 200]),
      craters: any(true),
      obstacles: any(
        [{ center: [0, 0, 0], size: [9, 9, 9], grounded: true }],
        [{ center: [8, 0, 0], size: [0.01, 50_000, 50_000] }],
      ),
    }),
    // Gunners after the first few rest between shots, which is another path through the code.
    crowded: fc.boolean(),
    tanks: fc.array(fc.record({ team: any("a", "b"), position: spot, delay: any(0, 0, 0, 1), driver, gunner }), {
      minLength: 2,
      maxLength: 5,
    }),
  })
  .map(({ seed, size, terrain, world, crowded, tanks }) => {
    const scaled = (point) => point.map((half) => (half * size) / 2);
    const idle = (tank) => ({
      team: "a",
      position: scaled([-0.9, tank / 10 - 0.8]),
      invulnerable: true,
      gunner: { maxRange: 0 },
    });
    return {
      seed,
      duration: DURATION,
      world: { ...world, terrain: { ...terrain, size } },
      tanks: [
        ...Array.from({ length: crowded ? WATCHED_GUNNERS : 0 }, (_, tank) => idle(tank)),
        ...tanks.map(({ position, driver, ...tank }) => ({
          ...tank,
          position: scaled(position),
          driver: driver?.waypoints ? { ...driver, waypoints: driver.waypoints.map(scaled) } : driver,
        })),
      ],
    };
  });

/** The path to the first number in `value` that is not finite. */
function firstUnsound(value) {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : ` is ${value}`;
  if (typeof value !== "object" || value === null) return undefined;
  for (const key in value) {
    const found = firstUnsound(value[key]);
    if (found) return `.${key}${found}`;
  }
  return undefined;
}

/** Gives the number of shots. */
async function check(scenario) {
  const sim = await setUp(scenario);
  const log = new ShotLog(sim);
  const flying = new Set();
  const fail = (fault) => expect.unreachable(`On tick ${sim.tick}, ${fault}`);
  sim.runToEnd(() => {
    if (sim.tick > (DURATION + 5 + SHELL.lifetime + 1) * TICKS_PER_SECOND) fail("it has not ended");
    const { events, shells } = sim.state;
    const unsound = firstUnsound({ records: log.observe(), ...(sim.tick % 20 === 1 ? captureFrame(sim) : { events }) });
    if (unsound) fail(unsound);
    for (const { kind, shell } of events) {
      if (kind === "launch") flying.add(shell);
      if (kind === "impact" && !flying.delete(shell)) fail(`shell ${shell} ended twice`);
    }
    for (const shell of flyingShells(shells)) {
      const { x, y, z } = shellPosition(shells, shell);
      if (shellAge(shells, shell) > 0 && !(y > sim.physics.scenery.groundAt(x, z) - 0.5))
        fail(`shell ${shell.id} is under the ground`);
    }
  });
  expect([...flying]).toEqual([]);
  for (const index of sim.state.units.order.filter((unit) => isPresent(sim.state.units, unit))) {
    const { x, y, z } = placeOf(sim, index);
    // A tank that is pushed over the edge or into the ground takes a moment to come back.
    if (
      !(
        Math.max(Math.abs(x), Math.abs(z)) < sim.physics.scenery.size / 2 + 5 &&
        y > sim.physics.scenery.terrain.lowest - 5
      )
    )
      fail(`tank ${index} is lost at ${[x, y, z]}`);
  }
  return sim.state.tally.shots;
}

test("at the schema's extremes, every number is finite, every shell ends once and above ground, and the run ends", {
  timeout: 20_000 * RUNS,
}, async () => {
  let shots = 0;
  await fc.assert(
    fc.asyncProperty(scenarios, async (scenario) => {
      shots += await check(scenario);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: RUNS, endOnFailure: true },
  );
  expect(shots).toBeGreaterThan(RUNS);
});
