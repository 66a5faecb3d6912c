import { expect, test } from "vitest";
import { headingOf, quat } from "../../math/quat.ts";
import { vec3 } from "../../math/vec3.ts";
import { describeScene } from "../frames.ts";
import { rotationOf, velocityOf } from "../state/motion.ts";
import { placeOf, play, setUp, shooter, target } from "../testing/play.ts";

/** The tank's pose after each tick, with headings in degrees. */
async function drive(driver, duration, more = {}) {
  const poses = [];
  await play({ duration, tanks: [target([0, 0], driver, { seed: 0 })], ...more }, (sim) => {
    const { x, z } = velocityOf(sim.state.units, 0, vec3());
    const heading = (headingOf(rotationOf(sim.state.units, 0, quat())) * 180) / Math.PI;
    poses.push({ ...placeOf(sim, 0), speed: Math.hypot(x, z), heading });
  });
  return Object.assign(poses, { after: (seconds) => poses[Math.round(seconds * 60) - 1] });
}

const extent = (values) => Math.max(...values) - Math.min(...values);

test("a patrol cruises, brakes at 4 m/s², waits, pivots at 90°/s, pulls away and loops", async () => {
  const poses = await drive(
    {
      kind: "patrol",
      waypoints: [
        [40, 0],
        [40, 40],
        [0, 0],
      ],
      speed: 8,
      pause: 1.5,
    },
    40,
  );
  // 32 m of cruising take 4 s, braking 2 s more; the pause ends at 7.5 s and the pivot at 8.5 s.
  expect(poses[0]).toMatchObject({ speed: expect.closeTo(8, 3), heading: expect.closeTo(90, 3) });
  expect(poses.after(5).speed).toBeCloseTo(4, 0.7);
  expect(poses.after(7.4)).toMatchObject({
    x: expect.closeTo(40, 1.5),
    speed: expect.closeTo(0, 4),
    heading: expect.closeTo(90, 2),
  });
  expect(Math.abs(poses.after(8).heading - 45)).toBeLessThan(3.1);
  expect(poses.after(9.5)).toMatchObject({ speed: expect.closeTo(4, 0.5), heading: expect.closeTo(0, 1) });
  const stops = poses.filter(({ speed }, tick) => speed < 1e-3 && poses[tick - 1].speed >= 1e-3);
  expect(stops.map(({ x, z }) => [Math.round(x * 10) / 10 + 0, Math.round(z * 10) / 10 + 0])).toEqual([
    [40, 0],
    [40, 40],
    [0, 0],
    [40, 0],
  ]);
});

test("a patrol of one waypoint parks there, and one that leads off the map stops at its edge", async () => {
  expect((await drive({ kind: "patrol", waypoints: [[0, 20]] }, 20)).at(-1).z).toBeCloseTo(20, 1);
  expect((await drive({ kind: "patrol", waypoints: [[0, 0]] }, 2)).at(-1).speed).toBeCloseTo(0, 5);
  const last = (await drive({ kind: "patrol", waypoints: [[0, 900]], speed: 30 }, 30)).at(-1);
  expect(last.y).toEqual(expect.closeTo(1, 2));
  expect(last.z).toBeLessThan(500);
  expect(last.z).toBeGreaterThan(490);
});

test("a patrol keeps its line and its pace over hills", async () => {
  const poses = await drive({ kind: "patrol", waypoints: [[0, 450]], speed: 10 }, 40, {
    world: { terrain: { kind: "hills", height: 14 } },
  });
  expect(extent(poses.map(({ y }) => y))).toBeGreaterThan(8);
  expect(extent(poses.map(({ x }) => x))).toBeLessThan(0.5);
  // Bumps cost a little pace.
  expect(poses.at(-1).z / 400).toBeCloseTo(1, 1.4);
});

test("a parked tank stays put on a slope", async () => {
  const last = (await drive(undefined, 30, { world: { terrain: { kind: "slope", angle: 20 } } })).at(-1);
  expect(Math.hypot(last.x, last.z)).toBeLessThan(0.2);
  expect(last.heading).toBeCloseTo(0, 1);
});

test("a circle and an eight have their radius, lap after lap", async () => {
  for (const { x, z } of await drive({ kind: "circle" }, 120)) expect(Math.hypot(x - 30, z)).toBeCloseTo(30, 0.5);
  const eight = await drive({ kind: "eight" }, 120);
  for (const { x, z } of eight) expect(Math.hypot(Math.abs(x) - 30, z)).toBeCloseTo(30, 0.3);
  expect(extent(eight.map(({ x }) => x))).toBeCloseTo(120, 0);
});

test("a slalom swings ±10 m every 8 s at a steady speed", async () => {
  const poses = await drive({ kind: "slalom" }, 40);
  expect([2, 6, 34, 38].map((seconds) => Math.round(poses.after(seconds).x))).toEqual([10, -10, 10, -10]);
  expect(extent(poses.map(({ speed }) => speed))).toBeLessThan(0.2);
});

test("stop-go has 4 s of throttle and 3 s of brakes", async () => {
  const poses = await drive({ kind: "stop-go" }, 20);
  expect([4, 5, 6.8, 8, 11, 13.8].map((seconds) => Math.round(poses.after(seconds).speed))).toEqual([
    10, 6, 0, 4, 10, 0,
  ]);
});

test("a wanderer holds each turn rate for 2 to 6 s, within ±30°/s, and stays about its start", async () => {
  const poses = await drive({ kind: "wanderer" }, 360);
  const rates = poses.slice(1).map(({ heading }, tick) => (((heading - poses[tick].heading + 540) % 360) - 180) * 60);
  const changes = [...rates.keys()].filter((tick) => Math.abs(rates[tick] - rates[tick - 1]) > 0.05);
  const holds = changes.slice(1).map((tick, index) => (tick - changes[index]) / 60);
  expect(Math.min(...holds)).toBeGreaterThanOrEqual(2);
  expect(Math.max(...holds)).toBeLessThanOrEqual(6.02);
  expect(holds.length).toBeGreaterThan(70);
  expect(extent(rates)).toBeGreaterThan(55);
  expect(Math.max(...rates.map(Math.abs))).toBeLessThan(30.1);
  expect(Math.max(...poses.map(({ x, z }) => Math.hypot(x, z)))).toBeLessThan(200);
});

test("a dodger escapes shells that it would be hit by, were it too slow to react", async () => {
  const against = (reaction) =>
    play({
      duration: 30,
      tanks: [shooter({ reload: 5 }), target([150, -150], { kind: "dodger", reaction, leash: 900 })],
    });
  expect((await against(60)).hits).toBe(6);
  expect((await against(0.5)).hits).toBeLessThanOrEqual(2);
});

test("the route shown is the one driven", async () => {
  const sim = await setUp({ tanks: [target([5, 5], { kind: "eight", phase: 0.3 }, { heading: 70 })] });
  const { route } = describeScene(sim).tanks[0];
  sim.runToEnd(() => {
    const { x, z } = placeOf(sim, 0);
    expect(Math.min(...route.map((point) => Math.hypot(point[0] - x, point[1] - z)))).toBeLessThan(0.8);
  });
});
