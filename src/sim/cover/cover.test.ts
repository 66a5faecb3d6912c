// @module-tag slow
import { describe, expect, test } from "vitest";
import { DEBRIS_STRIDE, DebrisField } from "../../protocol/cover.ts";
import { WATER_LEVEL } from "../../protocol/scene.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { captureFrame, describeScene } from "../frames.ts";
import { havokUsage } from "../physics/havok.ts";
import { command, healthOf, placeOf, play, setUp, shooter, target } from "../testing/play.ts";

const HILLS = { kind: "hills", size: 320, height: 3, wavelength: 130 };
const wall = (more = {}) => ({ center: [0, 10, 60], size: [30, 20, 2], ...more });
const player = (position = [0, 0], more = {}) => ({ team: "blue", position, player: {}, ...more });

/** Plays a scenario, and gives every event and frame too. */
async function watch(scenario, afterTick = (_sim) => {}) {
  const frames = [];
  const result = await play(scenario, (sim) => {
    frames.push(captureFrame(sim));
    afterTick(sim);
  });
  const events = frames.flatMap(({ tick, events }) => events.map((event) => ({ ...event, tick })));
  return { ...result, frames, ofKind: (wanted) => events.filter(({ kind }) => kind === wanted) };
}

describe("a wall", () => {
  const duel = (obstacle, gunner) => ({
    duration: 14,
    world: { obstacles: [obstacle] },
    tanks: [shooter({ speed: 90, arc: "low", reload: 1, damage: 25, ...gunner }), target([0, 100])],
  });

  test("with no health stands, whatever is fired at it", async () => {
    const { ofKind, hits, blocked } = await watch(duel(wall(), { checks: { scenery: false } }));
    expect(blocked).toBeGreaterThan(10);
    expect([hits, ofKind("collapse").length]).toEqual([0, 0]);
  });

  test("with health holds up a gunner that does not breach", async () => {
    expect(await watch(duel(wall({ health: 70 }), {}))).toMatchObject({ shots: 0 });
  });

  test("is breached one section wide, and then the shells get through", async () => {
    const { ofKind, frames, impacts, hits, shots } = await watch(duel(wall({ health: 70 }), { breach: true }));
    expect(impacts.slice(0, 4).map(({ struck }) => struck)).toEqual(["obstacle", "obstacle", "obstacle", "tank"]);
    expect(hits).toBe(shots - 3);
    expect(ofKind("collapse")).toMatchObject([{ section: 2, by: 0, tick: impacts[2].tick }]);
    const healths = [...new Set(frames.map(({ sections }) => sections.map((left) => Math.round(70 * left)).join()))];
    expect(healths).toEqual(["70,70,70,70,70", "70,70,45,70,70", "70,70,20,70,70", "70,70,0,70,70"]);
  });

  test("is not shelled by a gunner that would burst the shell on itself", async () => {
    const near = wall({ center: [0, 10, 8], health: 70 });
    expect(await watch(duel(near, { breach: true, weapon: "mortar", solver: "exact" }))).toMatchObject({ shots: 0 });
  });

  test("that falls opens a way for another gunner, and for a driver", async () => {
    const pen = [
      wall({ size: [6, 20, 2], health: 20 }),
      ...[-1, 1].map((side) => wall({ center: [side * 83, 10, 60], size: [160, 20, 2] })),
    ];
    const { sim, ofKind, launches } = await watch({
      duration: 40,
      world: { terrain: { size: 300 }, obstacles: pen },
      tanks: [
        shooter({ speed: 90, arc: "low", breach: true, ammo: 1, readyAfter: 3 }),
        target([0, 100]),
        shooter({ speed: 90, arc: "low", ammo: 1 }, { position: [0, 25] }),
        { team: "blue", position: [40, 0], driver: { kind: "convoy", waypoints: [[40, 100]], speed: 10 } },
      ],
    });
    const [collapse] = ofKind("collapse");
    expect(launches.map(({ shooter }) => shooter)).toEqual([0, 2]);
    expect(launches[0].tick).toBeLessThan(collapse.tick);
    expect(launches[1].tick).toBeGreaterThanOrEqual(collapse.tick);
    expect(placeOf(sim, 3).z).toBeGreaterThan(90);
  });

  test("is worn by splash, less with distance", async () => {
    const { frames } = await watch({
      duration: 1,
      world: { obstacles: [{ center: [15, 2, 80], size: [24, 4, 2], health: 100 }] },
      tanks: [shooter({ weapon: "mortar", damage: 50 }), target([0, 80])],
    });
    const [nearest, next, ...rest] = frames.at(-1).sections;
    expect(nearest).toBeLessThan(0.8);
    expect(next).toBeGreaterThan(0.9);
    expect(rest).toEqual([1, 1]);
  });

  test.each([{ kind: "flat" }, HILLS])(
    "leaves debris that lands on $kind ground and is cleared away",
    async (terrain) => {
      const scenario = duel(wall({ health: 25, grounded: true, center: [0, 4, 60], size: [30, 12, 2] }), {
        breach: true,
        ammo: 1,
      });
      const bodies = [];
      const { frames, sim } = await watch({ ...scenario, world: { ...scenario.world, terrain } }, (sim) =>
        bodies.push(havokUsage(sim.physics.havok)),
      );
      const { debris } = frames.findLast((frame) => frame.debris.length > 0);
      expect(debris.length / DEBRIS_STRIDE).toBeGreaterThan(8);
      for (let at = DebrisField.position; at < debris.length; at += DEBRIS_STRIDE) {
        const above = debris[at + 1] - heightAt(sim.state.terrain, debris[at], debris[at + 2]);
        expect(above).toBeGreaterThan(0.3);
        expect(above).toBeLessThan(4);
      }
      expect(frames.at(-1).debris).toHaveLength(0);
      expect(bodies.at(-1).bodies).toBeLessThanOrEqual(bodies[0].bodies);
    },
  );
});

describe("a tower", () => {
  /** The player fires once at a tower 50 m away, with a tank beyond it, one before it and one beside it. */
  const fell = (bearing, size, terrain = { kind: "flat" }) => {
    const [sine, cosine] = [Math.sin(bearing), Math.cos(bearing)];
    const at = (along, aside = 0) => [along * sine + aside * cosine, along * cosine - aside * sine];
    const [x, z] = at(50);
    const tanks = [at(50 + 0.75 * size[1]), at(36, 7), at(50, 16)].map((position) => ({ team: "red", position }));
    const obstacles = [{ center: [x, size[1] / 2 - 1, z], size, grounded: true, look: "tower", health: 30 }];
    return watch({ duration: 9, world: { terrain, obstacles }, tanks: [player(), ...tanks] }, (sim) => {
      if (sim.tick === 1 || sim.tick === 80) command(sim, { aim: { x, z }, fire: sim.tick === 80 });
      if (sim.tick === 82) command(sim, { aim: { x, z } });
    });
  };

  test.each([
    [0, [5, 24, 5], undefined],
    [0.8, [5, 24, 5], HILLS],
    [2, [8, 17, 8], HILLS],
    [3.5, [6, 20, 6], HILLS],
    [5, [4, 14, 4], undefined],
  ])("falls away from a shot on bearing %d, and crushes only what is there", async (bearing, size, terrain) => {
    const { sim, ofKind } = await fell(bearing, size, terrain);
    expect(ofKind("damage")).toMatchObject([{ tank: 1, by: 0, crushed: true }]);
    expect([1, 2, 3].map((tank) => healthOf(sim, tank))).toEqual([20, 100, 100]);
  });

  test("falls the same way each time", async () => {
    const [first, second] = [await fell(1, [6, 20, 6], HILLS), await fell(1, [6, 20, 6], HILLS)];
    expect(Math.max(...first.frames.map(({ debris }) => debris.length / DEBRIS_STRIDE))).toBeGreaterThan(5);
    expect(second.frames.map(({ debris }) => debris.join())).toEqual(first.frames.map(({ debris }) => debris.join()));
    expect(second.hash).toBe(first.hash);
  });
});

describe("water", () => {
  const world = { terrain: HILLS, craters: true, waters: [{ center: [0, 50], size: [80, 40] }] };

  test("lies in a basin, with dry banks", async () => {
    const { terrain } = describeScene(await setUp({ world, tanks: [] }));
    for (const [x, z] of [
      [0, 50],
      [37, 67],
      [-37, 33],
    ])
      expect(heightAt(terrain, x, z)).toBeLessThan(WATER_LEVEL);
    for (const [x, z] of [
      [0, 74],
      [44, 50],
      [-44, 26],
    ])
      expect(heightAt(terrain, x, z)).toBeGreaterThan(WATER_LEVEL);
  });

  test("stops a tank, is driven round by a convoy, and lets shells over", async () => {
    const convoy = { team: "blue", position: [20, 0], driver: { kind: "convoy", waypoints: [[20, 100]], speed: 10 } };
    const gun = shooter({ speed: 90, ammo: 2 }, { position: [-25, 15] });
    const { sim, hits } = await watch(
      { duration: 25, world, tanks: [player(), convoy, gun, target([-25, 85])] },
      (sim) => command(sim, { throttle: 1 }),
    );
    expect(placeOf(sim, 0).z).toBeCloseTo(27, 0);
    expect(placeOf(sim, 1).z).toBeGreaterThan(90);
    expect(hits).toBe(2);
  });
});
