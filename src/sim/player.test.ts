import { describe, expect, test } from "vitest";
import { headingOf, quat, rotate, standing } from "../math/quat.ts";
import { length, vec3 } from "../math/vec3.ts";
import { captureFrame } from "./frames.ts";
import { rotationOf, velocityOf } from "./state/motion.ts";
import { flyingShells, shellAge } from "./state/shells.ts";
import { command, crossing, placeOf, play, setUp, target } from "./testing/play.ts";

const player = (weapons = ["cannon"], more = {}) => ({ team: "blue", position: [0, 0], player: { weapons }, ...more });
const enemy = (position, more = {}) => ({ team: "red", position, health: 1000, ...more });

/** Holds a command for some seconds, and gives what happened. */
function hold(sim, given, seconds) {
  command(sim, given);
  const events = [];
  for (let tick = 0; tick < seconds * 60; tick++) {
    sim.step();
    events.push(...sim.state.events);
  }
  return (kind) => events.filter((event) => event.kind === kind);
}

const sightOf = (sim) => sim.gunnery.players[0].status.sight;
const paceOf = (sim, tank = 0) => length(velocityOf(sim.state.units, tank, vec3()));

describe("driving", () => {
  test("a tank gathers speed, coasts to a stop, and steers right towards a greater heading", async () => {
    const sim = await setUp({ tanks: [player()] });
    hold(sim, { throttle: 1 }, 1);
    expect(paceOf(sim)).toBeCloseTo(6.5, 1);
    hold(sim, { throttle: 1 }, 3);
    expect(paceOf(sim)).toBeCloseTo(13, 1);
    hold(sim, { steer: 1 }, 1);
    expect([paceOf(sim), headingOf(rotationOf(sim.state.units, 0, quat()))]).toEqual([
      expect.closeTo(8, 0),
      expect.closeTo(0.9, 0.5),
    ]);
  });

  test("it is slower uphill than down", async () => {
    const covers = async (heading) => {
      const sim = await setUp({
        world: { terrain: { kind: "slope", angle: 15 } },
        tanks: [player(undefined, { heading })],
      });
      hold(sim, { throttle: 1 }, 6);
      return Math.abs(placeOf(sim, 0).x);
    };
    expect((await covers(90)) / (await covers(-90))).toBeLessThan(0.7);
  });

  test.each([vec3(0, -1, 0.001), vec3(1, 0, 0), vec3(0, -0.6, 0.8)])(
    "it gets back on its tracks from %j",
    async (up) => {
      const sim = await setUp({ world: { terrain: { kind: "hills", height: 2 } }, tanks: [player()] });
      sim.physics.hulls.place(
        0,
        vec3(0, sim.physics.scenery.groundAt(0, 0) + 3.5, 0),
        up.y === -1 ? { x: 0, y: 0, z: 1, w: 0 } : standing(0, up),
      );
      hold(sim, {}, 5);
      expect(rotate(vec3(), rotationOf(sim.state.units, 0, quat()), vec3(0, 1, 0)).y).toBeGreaterThan(0.95);
    },
  );

  test("ramming shoves an enemy and hurts it four times as much", async () => {
    const sim = await setUp({ mission: {}, tanks: [player(), enemy([0, 40], { heading: 90 })] });
    const [theirs, ours] = hold(sim, { throttle: 1 }, 4.5)("damage");
    expect([theirs, ours]).toMatchObject([
      { tank: 1, amount: expect.closeTo(39, 0) },
      { tank: 0, amount: theirs.amount / 4 },
    ]);
    expect(placeOf(sim, 1).z).toBeGreaterThan(42);
  });
});

describe("aiming", () => {
  test.each(["cannon", "mortar"])("the %s lands on the spot picked, from a moving tank in a wind", async (weapon) => {
    const sim = await setUp({ world: { drag: 0.0012, wind: [12, 0, -4] }, tanks: [player([weapon], { heading: 60 })] });
    const aim = { x: 20, z: 90 };
    hold(sim, { throttle: 1, aim }, 2);
    const [{ point, flightTime }] = hold(sim, { throttle: 1, steer: 0.3, aim, fire: true }, 4)("impact");
    expect(Math.hypot(point.x - aim.x, point.z - aim.z)).toBeLessThan(0.7);
    expect(flightTime).toBeLessThan(4);
  });

  test("the range snaps to a nearby enemy's path, the bearing does not, and the lead marker hits", async () => {
    const sim = await setUp({ tanks: [player(), crossing([-10, 90], 7, 90)] });
    hold(sim, { aim: { x: 0, z: 105 } }, 0.5);
    expect(sightOf(sim)).toMatchObject({
      snapped: true,
      target: 1,
      shot: { point: { x: expect.closeTo(0, 3), z: expect.closeTo(90, 1) } },
    });
    hold(sim, { aim: { x: 0, z: 135 } }, 0.1);
    expect(sightOf(sim)).toMatchObject({ snapped: false, shot: { point: { z: expect.closeTo(135, 1) } } });
    hold(sim, { aim: sightOf(sim).lead, fire: true }, 0.1);
    expect(hold(sim, {}, 3)("impact")).toMatchObject([{ tank: 1, miss: null }]);
  });

  test("a tap of the trigger waits for the turret, and the sight shows where it points meanwhile", async () => {
    const sim = await setUp({ tanks: [player()] });
    expect(hold(sim, { aim: { x: 60, z: 60 }, fire: true }, 1 / 60)("launch")).toEqual([]);
    expect(sightOf(sim).pointsAt.x).toBeLessThan(10);
    expect(hold(sim, { aim: { x: 60, z: 60 } }, 3)("launch")).toHaveLength(1);
  });

  test.each([
    ["blocked", "cannon", [0, 90]],
    [null, "mortar", [0, 90]],
    [null, "cannon", [90, 0]],
    ["out-of-range", "cannon", [300, 0]],
    ["too-close", "mortar", [10, 0]],
    ["no-lock", "missile", [90, 0]],
  ])("the sight says %s for the %s at %j", async (fault, weapon, [x, z]) => {
    const sim = await setUp({
      world: { obstacles: [{ center: [0, 6, 45], size: [30, 12, 3] }] },
      tanks: [player([weapon])],
    });
    hold(sim, { aim: { x, z } }, 0.1);
    expect(sightOf(sim).fault).toBe(fault);
  });
});

describe("weapons", () => {
  test("a mortar's splash falls off with distance, and reaches further than a cannon's", async () => {
    const hurt = async (weapon) => {
      const sim = await setUp({
        tanks: [player([weapon]), ...[3.5, -7.7, 12].map((x) => enemy([x, 80], { team: "blue" }))],
      });
      hold(sim, { aim: { x: 0, z: 80 }, fire: true }, 1);
      hold(sim, {}, 4);
      return [...sim.state.units.health.slice(1)].map((health) => Math.round(1000 - health));
    };
    expect([await hurt("mortar"), await hurt("cannon")]).toEqual([
      [35, 11, 0],
      [5, 0, 0],
    ]);
  });

  test("the autocannon hits a crossing tank with no lead, and a burst counts as one shot", async () => {
    const sim = await setUp({
      mission: {},
      tanks: [player(["autocannon"]), { ...crossing([-8, 50], 8, 90), invulnerable: false }],
    });
    let hits = 0;
    for (let tick = 0; tick < 120; tick++)
      hits += hold(sim, { aim: placeOf(sim, 1), fire: tick === 10 }, 1 / 60)("damage").length;
    expect(sim.state.tally.shots).toBe(8);
    expect(hits).toBeGreaterThanOrEqual(6);
    expect(captureFrame(sim).mission).toMatchObject({ shots: 1, hits: 1 });
  });

  test("changing weapon ends a burst, which is neither taken up again nor credited to the other weapon", async () => {
    const sim = await setUp({ mission: {}, tanks: [player(["autocannon", "cannon"]), enemy([0, 50])] });
    const aim = { x: 0, z: 50 };
    const launched = (given, seconds) => hold(sim, { aim, ...given }, seconds)("launch").length;
    expect([launched({ fire: true }, 0.3), launched({ weapon: 1 }, 0.2)]).toEqual([3, 0]);
    // The burst's reload has begun.
    expect(launched({ fire: true }, 0.2)).toBe(0);
    expect(launched({ weapon: 1, aim: { x: 40, z: 90 }, fire: true }, 0.5)).toBe(1);
    expect(launched({}, 5)).toBe(0);
    expect(captureFrame(sim).mission).toMatchObject({ shots: 2, hits: 1 });
  });

  test("the player has two missiles", async () => {
    const sim = await setUp({ tanks: [player(["missile"]), enemy([0, 90])] });
    expect(hold(sim, { aim: { x: 0, z: 90 }, fire: true }, 15)("impact")).toMatchObject([{ tank: 1 }, { tank: 1 }]);
  });

  /** One missile from 100 m at a player who is at speed across its path. `controls` gets the seconds until it arrives. */
  async function fleeMissile(controls, obstacles = []) {
    const launcher = enemy([100, 40], {
      heading: -90,
      gunner: { weapon: "missile", ammo: 1, reaction: 2.5, checks: { scenery: false } },
    });
    const sim = await setUp({ world: { obstacles }, tanks: [player(), launcher] });
    for (;;) {
      const [missile] = flyingShells(sim.state.shells);
      const [impact] = hold(
        sim,
        { throttle: 1, ...(missile && controls(missile.plan.time - shellAge(sim.state.shells, missile) / 60)) },
        1 / 60,
      )("impact");
      if (impact) return impact.struck;
    }
  }

  test("a missile follows a change of pace and a gentle curve", async () => {
    expect([await fleeMissile(() => ({ throttle: 0.4 })), await fleeMissile(() => ({ steer: -0.25 }))]).toEqual([
      "tank",
      "tank",
    ]);
  });

  test("a hard turn or cover beats a missile", async () => {
    for (const steer of [-1, 1])
      expect(await fleeMissile((left) => ({ steer: left < 1.6 ? steer : 0 }))).toBe("ground");
    expect(await fleeMissile(() => ({}), [{ center: [12, 3.5, 60], size: [3, 7, 24] }])).toBe("obstacle");
  });
});

describe("craters", () => {
  const shell = async (craters) => {
    const sim = await setUp({ world: { craters, terrain: { kind: "flat", size: 320 } }, tanks: [player(["mortar"])] });
    hold(sim, { aim: { x: 0, z: 60 }, fire: true }, 30);
    return sim;
  };

  test("are dug only where the scenario allows, and never too deep to drive through", async () => {
    expect((await shell(false)).physics.scenery.groundAt(0, 60)).toBe(0);
    const sim = await shell(true);
    expect(sim.physics.scenery.groundAt(0, 60)).toBeCloseTo(-1.1, 1);
    let lowest = 1;
    for (let tick = 0; tick < 480; tick++) {
      hold(sim, { throttle: 1 }, 1 / 60);
      lowest = Math.min(lowest, placeOf(sim, 0).y);
    }
    expect(lowest).toBeLessThan(0.8);
    expect(placeOf(sim, 0).z).toBeGreaterThan(75);
  });
});

describe("enemy driving", () => {
  test("a skirmisher gets out of a pen, round a wall, and then keeps its range", async () => {
    const obstacles = [
      { center: [0, 3, 150], size: [70, 6, 3] },
      { center: [-34, 3, 165], size: [3, 6, 30] },
      { center: [34, 3, 165], size: [3, 6, 30] },
    ];
    const ranges = [];
    await play(
      { duration: 150, world: { obstacles }, tanks: [player(), enemy([0, 165], { driver: { kind: "skirmisher" } })] },
      (sim) => {
        if (sim.tick > 50 * 60) ranges.push(Math.hypot(placeOf(sim, 1).x, placeOf(sim, 1).z));
      },
    );
    expect(Math.min(...ranges)).toBeGreaterThan(60);
    expect(Math.max(...ranges)).toBeLessThan(120);
  });

  test("a convoy drives round a tank that has stopped on its road", async () => {
    const carrier = enemy([0, 60], { driver: { kind: "convoy", waypoints: [[100, 60]] } });
    const { sim } = await play({ duration: 25, tanks: [carrier, target([50, 60])] });
    expect([sim.drivers[0].hasArrived(), placeOf(sim, 1).x]).toEqual([true, expect.closeTo(50, 1)]);
  });
});

describe("missions", () => {
  test("a wave waits for the last to be destroyed, is no obstacle until then, and the last kill wins", async () => {
    const weak = (position, wave) => enemy(position, { health: 1, wave });
    const sim = await setUp({ mission: {}, tanks: [player(), weak([0, 60], 1), weak([0, 55], 2)] });
    expect(captureFrame(sim).mission).toMatchObject({ wave: 1, enemiesLeft: 2, outcome: null });
    expect(hold(sim, { aim: { x: 0, z: 60 }, fire: true }, 1.6)("wreck")).toMatchObject([{ tank: 1, by: 0 }]);
    hold(sim, {}, 5);
    // Its place is taken by the wreck, until that is cleared.
    expect([captureFrame(sim).mission.wave, sim.state.waiting]).toEqual([2, [2]]);
    hold(sim, {}, 20);
    hold(sim, { aim: { x: 0, z: 55 }, fire: true }, 2);
    expect(captureFrame(sim).mission).toMatchObject({ outcome: "won", destroyed: 2, shots: 2, hits: 2, score: 240 });
  });

  test.each([
    [0, "escaped"],
    [1, "won"],
  ])("with %i escapes allowed, one carrier that arrives ends in %s", async (escapes, outcome) => {
    const { sim } = await play({
      mission: { escapes },
      tanks: [player(), enemy([0, 60], { driver: { kind: "convoy", waypoints: [[30, 60]] } })],
    });
    expect(captureFrame(sim).mission).toMatchObject({ outcome, escaped: 1 });
  });
});
