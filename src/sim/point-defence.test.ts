// @module-tag slow
import { describe, expect, test } from "vitest";
import { isHit } from "../protocol/shot-record.ts";
import { captureFrame } from "./frames.ts";
import { ShotLog } from "./inspection/shot-log.ts";
import { healthOf, play, setUp, shooter, target } from "./testing/play.ts";

const guard = (gunner = {}, more = {}) => shooter({ targets: ["shells"], ...gunner }, { invulnerable: true, ...more });
const mortar = (position, gunner = {}) =>
  target(position, undefined, { gunner: { weapon: "mortar", readyAfter: 1, ...gunner } });
const ward = (position, driver?) => ({ team: "blue", position, driver, invulnerable: true });

/** The enemy's shells: how many there were, and how many were shot down. */
async function defend(tanks, duration = 30, world = {}) {
  const run = await play({ duration, world, tanks });
  const theirs = run.impacts.filter(({ shooter }) => tanks[shooter].team === "red");
  return { ...run, theirs, fired: theirs.length, stopped: theirs.filter(({ struck }) => struck === "shell").length };
}

/** The gun faces +z. The mortars of one field take turns, so that each shell is alone and the turret must swing for it. */
const inTurn = (...positions) =>
  positions.map((position, turn) => mortar(position, { reload: 7 * positions.length, readyAfter: 1 + 7 * turn }));
const FIELDS = {
  "the gun itself, from all round": inTurn([0, 140], [10, -150], [60, 0], [-100, 40]),
  "a tank in front of it": [ward([0, 35]), ...inTurn([0, 150], [-90, 110])],
  "a tank that circles beside it": [
    ward([25, 0], { kind: "circle", radius: 12, speed: 6 }),
    ...inTurn([140, 30], [70, -90]),
  ],
};

describe.each([
  {},
  { speed: 40 },
  { speed: 400, reload: 0.2, turnRate: 360 },
  { solver: "exact", speed: 120, predictor: "auto" },
  { weapon: "cannon" },
  { weapon: "autocannon" },
  { weapon: "flak" },
])("a gunner with %j", (gunner) => {
  const least = gunner.weapon === "autocannon" ? 11 : 12;
  test.each(Object.entries(FIELDS))(`stops ${least} of 12 lone mortar shells at %s`, async (name, others) => {
    const { fired, stopped, sim, friendlyHits } = await defend([guard(gunner), ...others], 84);
    if (process.env.FIGURES) console.log(gunner, name, stopped, fired, sim.state.shots[0]);
    expect(fired).toBe(12);
    expect(stopped).toBeGreaterThanOrEqual(least);
    expect([sim.state.hits[0], friendlyHits]).toEqual([stopped, 0]);
  });
});

test("a shell that is shot down does no harm, and its side's own are left alone", async () => {
  const ally = { ...mortar([15, 0]), team: "blue", invulnerable: false };
  const { sim, fired, stopped } = await defend([guard({}, { invulnerable: false }), ally, mortar([0, 140])], 24);
  expect([stopped, sim.state.shots[0], sim.state.hits[1]]).toEqual([fired, fired, 4]);
  expect([healthOf(sim, 0), healthOf(sim, 1)]).toEqual([100, 100]);
});

test("it stops a shell that was fired just before time ran out", async () => {
  expect(await defend([guard(), mortar([0, 140], { readyAfter: 2.9 })], 3)).toMatchObject({ fired: 1, stopped: 1 });
});

test("it stops shells that the air and the wind act on", async () => {
  const lobber = mortar([30, 130], { weapon: "shell", solver: "drag", arc: "high", speed: 50, reload: 10 });
  const { fired, stopped } = await defend([guard({ weapon: "flak" }), lobber], 40, { drag: 0.002, wind: [9, 0, 0] });
  expect([fired, stopped]).toEqual([4, 4]);
});

test("a salvo saturates one gun, and as many guns as shells share it out with a round each", async () => {
  const salvo = [-40, 0, 40].map((x) => mortar([x, 140], { ammo: 1 }));
  expect((await defend([guard({ reload: 5 }), ...salvo], 6)).stopped).toBe(1);
  const three = [-12, 0, 12].map((x) => guard({ reload: 5 }, { position: [x, 0] }));
  expect(await defend([...three, ...salvo], 6)).toMatchObject({ stopped: 3, shots: 6 });
  expect(await defend([...three, salvo[0]], 6)).toMatchObject({ stopped: 1, shots: 2 });
});

test("it takes the shell that threatens its side before one that is nearer", async () => {
  const bystander = { team: "green", position: [0, 90], invulnerable: true };
  const tanks = [guard({ reload: 9 }), bystander, mortar([0, 125], { ammo: 1 }), mortar([150, -20], { ammo: 1 })];
  const { theirs } = await defend(tanks, 6);
  expect(theirs.map(({ target, struck }) => [target, struck]).sort()).toEqual([
    [0, "shell"],
    [1, "tank"],
  ]);
});

test("a flat shot goes under a gun that cannot dip to it, and a lob does not", async () => {
  const gun = guard({ weapon: "flak", elevationLimits: [25, 89] });
  expect(await defend([gun, mortar([0, 90], { weapon: "cannon", ammo: 3 })], 15)).toMatchObject({
    fired: 3,
    stopped: 0,
  });
  expect(await defend([gun, mortar([0, 90], { ammo: 3 })], 18)).toMatchObject({ fired: 3, stopped: 3 });
});

test("it meets shells within its range only", async () => {
  const { theirs } = await defend([guard({ speed: 200, maxRange: 40 }), mortar([0, 150])], 18);
  expect(theirs.map(({ struck }) => struck)).toEqual(["shell", "shell", "shell"]);
  for (const { point } of theirs) expect(Math.hypot(point.x, point.y, point.z)).toBeLessThan(45);
});

test("a gunner fires only at what its targets name, and with shells among them it still fights", async () => {
  const drone = target([60, 30, 60], undefined, { flying: true });
  const aimedAt = async (targets) => {
    const run = await play({ duration: 14, tanks: [guard({ targets, reload: 1 }), mortar([0, 140]), drone] });
    return [...new Set(run.launches.filter(({ shooter }) => shooter === 0).map(({ target }) => target))].sort();
  };
  expect(await aimedAt(["ground"])).toEqual([1]);
  expect(await aimedAt(["air"])).toEqual([2]);
  expect(await aimedAt(["shells"])).toEqual([-1]);
  expect(await aimedAt(["ground", "shells"])).toEqual([-1, 1]);
});

test("its shots are logged and its plan is shown, and neither changes the run", async () => {
  const scenario = { duration: 12, tanks: [guard({ weapon: "autocannon" }), mortar([0, 140])] };
  const sim = await setUp(scenario);
  const log = new ShotLog(sim, [0]);
  const [records, plans] = [[], []];
  sim.runToEnd(() => {
    records.push(...log.observe());
    plans.push(captureFrame(sim).plans[0]);
  });
  expect([records.length, records.filter(isHit).length]).toEqual([sim.state.shots[0], sim.state.hits[0]]);
  for (const { split } of records) expect(Math.hypot(split.prediction.right, split.prediction.high)).toBeLessThan(0.05);
  expect(plans.filter(({ shot }) => shot).map(({ target }) => target)).toContain(-1);
  expect(sim.hash).toBe((await play(scenario)).hash);
});
