// @module-tag slow
import { describe, expect, test } from "vitest";
import { trialScenario } from "../../runner/range/movers.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { compileHavokInNode } from "../physics/havok-node.ts";
import { Sim } from "../sim.ts";
import { aimingAside, aimingAtRandom } from "../testing/aiming.ts";
import { placeOf, play, shooter, target } from "../testing/play.ts";

const havok = await compileHavokInNode();

/** The percentage of shells that hit, from `from` seconds on. */
async function percentHit(scenario, custom?, from = 0) {
  const sim = await Sim.create(scenario, havok, custom);
  const impacts = [];
  sim.runToEnd(() => sim.tick > from * 60 && impacts.push(...sim.state.events.filter(({ kind }) => kind === "impact")));
  expect(impacts.length).toBeGreaterThan(50);
  const percent = (100 * impacts.filter(({ tank, target }) => tank === target).length) / impacts.length;
  if (process.env.FIGURES) console.log(`${expect.getState().currentTestName}: ${percent.toFixed(1)}%`);
  return percent;
}

const onRange = (mover, predictor) => trialScenario({ mover, predictor, seed: 1, duration: 300 });

describe.each(["orbiter", "surfer"])("the %s", (kind) => {
  test("drives the same until a shell arrives, whichever way it was aimed", async () => {
    const drives = [];
    for (const metres of [-40, -12, 0, 20]) {
      const tanks = [
        shooter({ predictor: "custom", speed: 60, reload: 3, turnRate: 100_000 }),
        target([0, 150], { kind }, { heading: 90 }),
      ];
      const scenario = scenarioSchema.parse({ version: 2, duration: 20, tanks });
      const sim = await Sim.create(
        scenario,
        havok,
        aimingAside(() => metres),
      );
      const places = [];
      let launch: number | undefined;
      sim.runToEnd(() => {
        launch ??= sim.state.events.find(({ kind }) => kind === "launch") && sim.tick;
        places.push(placeOf(sim, 1));
      });
      drives.push({ launch, inFlight: places.slice(0, launch + 140), last: places[1199] });
    }
    for (const { launch, inFlight } of drives)
      expect({ launch, inFlight }).toEqual({ launch: drives[0].launch, inFlight: drives[0].inFlight });
    // Only the surfer learns from where they fell.
    const ends = new Set(drives.map(({ last }) => last.x)).size;
    if (kind === "surfer") expect(ends).toBeGreaterThan(1);
    else expect(ends).toBe(1);
  });

  test("is hit by 10–30% of shots aimed at random across its reach", async () => {
    const percent = await percentHit(onRange(kind, "custom"), aimingAtRandom);
    expect(percent).toBeGreaterThan(10);
    expect(percent).toBeLessThan(30);
  });

  test("keeps moving between a wall and the map's edge, and touches neither", async () => {
    const obstacles = [{ center: [-30, 2, 70], size: [4, 4, 70] }];
    const world = { terrain: { kind: "flat", size: 200 }, obstacles };
    const tanks = [shooter({ speed: 45, reload: 2 }), target([0, 85], { kind }, { heading: 90 })];
    const places = [];
    await play({ duration: 120, world, tanks }, (sim) => places.push(placeOf(sim, 1)));
    const gaps = places.map(({ x, z }) =>
      Math.hypot(Math.max(0, Math.abs(x + 30) - 2), Math.max(0, Math.abs(z - 70) - 35)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(3);
    expect(Math.min(...gaps)).toBeLessThan(8);
    const driven = places
      .slice(1)
      .reduce((sum, { x, z }, tick) => sum + Math.hypot(x - places[tick].x, z - places[tick].z), 0);
    expect(driven / 120).toBeGreaterThan(4);
    expect(Math.max(...places.flatMap(({ x, z }) => [Math.abs(x), Math.abs(z)]))).toBeLessThan(97);
  });
});

describe("a surfer that has had 30 s to learn", () => {
  test.each(["direct", "linear"])("is hardly hit by %s", async (predictor) =>
    expect(await percentHit(onRange("surfer", predictor), undefined, 30)).toBeLessThan(4),
  );

  test.each([-0.3, 0.3, 0.5, 0.7])("is hardly hit with a lead of %f", async (lead) => {
    const predictor = aimingAside((speed, flight) => lead * speed * flight);
    expect(await percentHit(onRange("surfer", "custom"), predictor, 30)).toBeLessThan(4);
  });

  test("dodges four guns at once, which hit an orbiter", async () => {
    const guns = ["direct", "linear", "direct", "linear"].map((predictor, index) =>
      shooter({ predictor, speed: 60, reload: 2 + 0.3 * index }, { position: [20 * index - 30, 0] }),
    );
    const against = (kind) =>
      percentHit(
        scenarioSchema.parse({
          version: 2,
          duration: 150,
          tanks: [...guns, target([0, 150], { kind }, { heading: 90 })],
        }),
        undefined,
        30,
      );
    expect(await against("surfer")).toBeLessThan((await against("orbiter")) / 3);
  });
});
