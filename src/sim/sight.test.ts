// @module-tag slow
import { describe, expect, test } from "vitest";
import { addScaled, distance, length, scale, subtract, vec3 } from "../math/vec3.ts";
import { captureFrame, describeScene } from "./frames.ts";
import { command, crossing, healthOf, placeOf, play, shooter, target } from "./testing/play.ts";

const CAMERA = vec3(0, 14, -26);
const player = (weapon, more = {}) => ({ team: "blue", position: [0, 0], player: { weapons: [weapon], ...more } });
const drone = (position, driver?, more = {}) => target(position, driver, { flying: true, size: [3, 1, 3], ...more });
const flyby = (y, z, speed) => drone([-60, y, z], { kind: "convoy", waypoints: [[400, y + 20, z]], speed });

/** What the page sends for a pointer that is over a point. */
function pointAt(point) {
  const line = subtract(vec3(), point, CAMERA);
  const way = scale(line, line, 1 / length(line));
  const { x, z } = addScaled(vec3(), CAMERA, way, way.y < 0 ? Math.min(500, (1 - CAMERA.y) / way.y) : 500);
  return { aim: { x, z }, ray: { from: CAMERA, way } };
}

/** Plays with the trigger held. `choose` gives the point under the pointer. The sights are those of the shots. */
async function shoot(scenario, choose) {
  const sights = [];
  const run = await play({ duration: 6, ...scenario }, (sim) => {
    const { sight } = sim.gunnery.players[0].status;
    if (sim.state.events.some(({ kind }) => kind === "launch")) sights.push(sight);
    command(sim, { ...pointAt(choose(sim, sight)), fire: sim.tick > 60 });
  });
  return { ...run, sights, sight: run.sim.gunnery.players[0].status.sight };
}

const onTarget = (sim) => placeOf(sim, 1);
const onLead = (sim, { lead }) => lead ?? onTarget(sim);

describe("against a flyer", () => {
  test.each([
    [25, 80, 14],
    [6, 60, 18],
    [45, 50, 12],
  ])("at a height of %i m, flak hits when it is led, and misses when it is not", async (y, z, speed) => {
    const tanks = [player("flak"), flyby(y, z, speed)];
    const led = await shoot({ tanks }, onLead);
    expect(led.shots).toBeGreaterThan(3);
    expect(led.hits).toBe(led.shots);
    expect((await shoot({ tanks }, onTarget)).hits).toBe(0);
  });

  test("only the lead is left to the player: a pointer well above the path still hits", async () => {
    const high = (sim, sight) => addScaled(vec3(), onLead(sim, sight), vec3(0, 7, 0), 1);
    const { hits, shots, sight } = await shoot({ tanks: [player("flak"), flyby(25, 80, 14)] }, high);
    expect(sight).toMatchObject({ snapped: true, isAloft: true, target: 1 });
    expect(hits).toBe(shots);
  });

  test.each(["cannon", "missile"])("a %s can be aimed at one too", async (weapon) => {
    const { hits, shots } = await shoot({ tanks: [player(weapon), drone([10, 15, 70])] }, onTarget);
    expect(shots).toBeGreaterThan(1);
    expect(hits).toBe(shots);
  });

  test("flak that passes near hurts it, and flak does little to a tank", async () => {
    const harmTo = async (victim, gunner) => {
      const tanks = [shooter({ weapon: "flak", ammo: 1, ...gunner }), { ...victim, invulnerable: false }];
      const { sim, impacts, hits } = await play({ duration: 3, tanks });
      return [impacts[0].struck, hits, Math.round(100 - healthOf(sim, 1))];
    };
    expect(await harmTo(drone([0, 30, 90]))).toEqual(["tank", 1, 30]);
    const [struck, hits, harm] = await harmTo(flyby(30, 60, 5), { predictor: "direct" });
    expect([struck, hits]).toEqual(["air", 1]);
    expect(harm).toBeGreaterThan(14);
    expect(await harmTo(target([0, 90]))).toEqual(["tank", 1, 6]);
  });
});

test.each([[[0.6, 1.8, 0.6]], [[1, 0.6, 1.6]], [[10, 12, 20]]])("the sight hits a hull of %j", async (size) => {
  const { hits, shots } = await shoot({ tanks: [player("cannon"), { ...crossing([-20, 80], 6, 90), size }] }, onLead);
  expect(shots).toBeGreaterThan(2);
  expect(hits).toBe(shots);
});

describe("a miss bursts where the sight says", () => {
  test.each([
    ["cannon", "just beside a tank", vec3(5, 1, 45), {}],
    ["cannon", "beside a tank on hills", vec3(-6, 1, 45), { terrain: { kind: "hills", height: 3 } }],
    ["cannon", "on open ground", vec3(-70, 1, 70), {}],
    [
      "cannon",
      "against a wall behind the tank",
      vec3(5, 1, 45),
      { obstacles: [{ center: [0, 2, 50], size: [40, 4, 1] }] },
    ],
    ["mortar", "beside a tank", vec3(6, 1, 45), {}],
    ["flak", "in the sky", vec3(30, 50, 60), {}],
  ])("for a %s, %s", async (weapon, _, point, world) => {
    const { impacts, sights } = await shoot({ world, tanks: [player(weapon), target([0, 45])] }, () => point);
    expect(impacts[0].struck).not.toBe("tank");
    expect(distance(impacts[0].point, sights[0].burstAt)).toBeLessThan(1);
  });
});

test("a missile is not spent while the sight says Blocked", async () => {
  const world = { obstacles: [{ center: [0, 6, 40], size: [30, 12, 2] }] };
  const tanks = [player("missile"), target([0, 80])];
  expect(await shoot({ world, tanks }, onTarget)).toMatchObject({
    shots: 0,
    sight: { fault: "blocked", holdsFire: true },
  });
  expect(await shoot({ tanks }, onTarget)).toMatchObject({ hits: 2, sight: { holdsFire: false } });
});

test("a gun that does not correct for wind has its shells carried downwind", async () => {
  const world = { drag: 0.004, wind: [12, 0, 0] };
  const driftOf = async (correctsForWind) => {
    const { impacts, sights } = await shoot({ world, tanks: [player("cannon", { correctsForWind })] }, () =>
      vec3(0, 1, 90),
    );
    return impacts[0].point.x - sights[0].burstAt.x;
  };
  expect(await driftOf(true)).toBeCloseTo(0, 1);
  expect(await driftOf(false)).toBeGreaterThan(4);
  const hitsOf = async (correctsForWind) =>
    (await play({ duration: 3, world, tanks: [shooter({ weapon: "cannon", correctsForWind }), target([0, 90])] })).hits;
  expect([await hitsOf(true), await hitsOf(false)]).toEqual([1, 0]);
});

describe("in fog", () => {
  const world = { visibility: 60 };
  const spotter = (more = {}) => ({ team: "blue", position: [70, 100], spotter: 90, ...more });

  test("a gunner fires only at what it or a spotter of its own side sees", async () => {
    const shotsAt = async (z, ...others) =>
      (await play({ duration: 5, world, tanks: [shooter(), target([0, z]), ...others] })).shots;
    expect(await shotsAt(55)).toBe(3);
    expect(await shotsAt(120)).toBe(0);
    expect(await shotsAt(120, spotter())).toBe(3);
    expect(await shotsAt(120, spotter({ flying: true, position: [50, 30, 100] }))).toBe(3);
    expect(await shotsAt(120, spotter({ spotter: 50 }))).toBe(0);
    expect(await shotsAt(120, spotter({ spotter: undefined, position: [20, 120] }))).toBe(0);
    expect(await shotsAt(120, spotter({ team: "red" }))).toBe(0);
  });

  test("a gunner is blind once its spotter is destroyed", async () => {
    const hunter = target([70, 150], undefined, { gunner: { readyAfter: 3, speed: 300 } });
    const { launches, wrecks } = await play({
      duration: 12,
      world,
      tanks: [shooter(), hunter, spotter({ health: 1 })],
    });
    const ticks = launches.filter(({ shooter }) => shooter === 0).map(({ tick }) => tick);
    expect(ticks.length).toBeGreaterThan(0);
    expect(Math.max(...ticks)).toBeLessThan(wrecks[0].tick);
  });

  test("a learner fires at a target on each pass through its sight", async () => {
    const circling = target([-50, 90], { kind: "circle", radius: 50, speed: 12 });
    const gunner = shooter({ predictor: "auto", speed: 150, reload: 0.5 });
    const { shots, hits } = await play({ duration: 80, world, tanks: [gunner, circling] });
    expect(shots).toBeGreaterThan(20);
    expect(hits / shots).toBeGreaterThan(0.9);
  });

  test("the player's sight does not snap to what is hidden, and frames say what is", async () => {
    const look = async (...others) => {
      const tanks = [player("cannon"), target([0, 120]), target([-40, 0]), ...others];
      const { sim, sight } = await shoot({ duration: 0.5, world, tanks }, onTarget);
      expect(describeScene(sim).visibility).toBe(60);
      return [sight.snapped, captureFrame(sim).player.hidden];
    };
    expect(await look()).toEqual([false, [1]]);
    expect(await look(spotter())).toEqual([true, []]);
  });
});
