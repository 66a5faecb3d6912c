// @module-tag slow
import { describe, expect, test } from "vitest";
import { createGunner, createSquad } from "./index.ts";
import { ROUTES } from "./testing/routes.ts";

const GUN = { plane: "xy", speed: 500, reload: 0.25 };
const AT = { x: 400, y: 400 };

function play(options, seconds, frameAt, at = AT) {
  const gunner = createGunner({ ...GUN, ...options });
  const aims = Array.from({ length: 60 * seconds }, (_, frame) => {
    const time = (frame + 1) / 60;
    return { ...gunner.update(1 / 60, { position: at, ...frameAt(time) }), time };
  });
  return { aims, shots: aims.flatMap(({ fire, time }) => (fire ? [{ ...fire, firedAt: time }] : [])) };
}

function hitRate(shots, route, radius) {
  const hits = ({ start, velocity, time, firedAt }) =>
    Array.from({ length: 400 }, (_, step) => (step * time) / 300).some((t) => {
      const { x, y } = route(firedAt + t);
      return Math.hypot(start.x + velocity.x * t - x, start.y + velocity.y * t - y) <= radius;
    });
  return shots.filter(hits).length / shots.length;
}

const after = (route, more) => (time) => ({ targets: [{ id: 1, position: route(time), radius: 16, ...more }] });

test.each([
  [0, { x: 700, y: 400 }],
  [90, { x: 400, y: 700 }],
  [-135, { x: 300, y: 300 }],
])("the angle is %d for a target at %j, and the shot flies flat along it", (angle, place) => {
  const { aims, shots } = play(
    {},
    2,
    after(() => ({ ...place, z: 7 })),
    { ...AT, z: 3 },
  );
  const [x, y] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  expect([aims.at(-1).angle, aims.at(-1).elevation]).toEqual([expect.closeTo(angle, 6), 0]);
  expect(shots[0]).toMatchObject({
    gravity: 0,
    start: { ...AT, z: 3 },
    point: { x: expect.closeTo(place.x, 6), y: expect.closeTo(place.y, 6), z: 3 },
    direction: { x: expect.closeTo(x, 6), y: expect.closeTo(y, 6), z: 0 },
  });
});

test("a player who weaves below the gun draws the gun's full rate of fire", () => {
  const route = (time) => ({ x: 400 + 120 * Math.sin(time), y: 700 });
  expect(play({}, 20, after(route)).shots.filter(({ firedAt }) => firedAt > 2).length).toBeGreaterThanOrEqual(71);
});

test("a player whose place is rounded to whole pixels is hit at any pace", () => {
  for (let pace = 60; pace <= 240; pace += 20) {
    const route = (time) => ({ x: 650 + 0.3 * pace * time, y: 400 + pace * (0.954 * time - 2) });
    const rounded = (time) => ({ x: Math.round(route(time).x), y: Math.round(route(time).y) });
    const shots = play({ turnRate: 360 }, 4, after(rounded)).shots.filter(({ firedAt }) => firedAt > 1);
    expect([pace, shots.length, hitRate(shots, route, 16)]).toEqual([pace, 12, 1]);
  }
});

test.each([21, 25, 40, 100])("twin muzzles toe in by no more than 10°, and hit, at %d pixels", (range) => {
  const route = () => ({ x: 400 + range, y: 400 });
  const muzzles = [-8, 8].map((x) => ({ x, y: 0 }));
  const { shots } = play({ barrelLength: 20, muzzles }, 1, after(route));
  expect(shots.slice(0, 2).map(({ start }) => Math.abs(start.y - 400))).toEqual([expect.closeTo(8), expect.closeTo(8)]);
  for (const { direction } of shots) expect(Math.abs(direction.y)).toBeLessThan(0.175);
  expect(hitRate(shots, route, 16)).toBe(1);
});

test("scatter and sensor noise stay in the plane, and the stated chance is the real rate", () => {
  const route = (time) => ({ x: 100 + 5 * time, y: 100 });
  const { shots } = play({ dispersion: 3, sensorNoise: 0.5, reload: 0.1 }, 60, after(route));
  for (const { velocity, start } of shots) {
    expect([velocity.z, start.z]).toEqual([0, 0]);
    expect(Math.hypot(velocity.x, velocity.y)).toBeCloseTo(500, 6);
  }
  const stated = shots.reduce((sum, { hitChance }) => sum + hitChance, 0) / shots.length;
  expect(Math.abs(stated - hitRate(shots, route, 16))).toBeLessThan(0.1);
});

test("paths, cover, allies, boxes and a turning ship are all in the game's own axes", () => {
  const route = (time) => ({ x: 400 + 200 * Math.cos(time), y: 400 + 200 * Math.sin(time) });
  const known = (time) => after(route, { path: (seconds) => route(time + seconds) })(time);
  expect(hitRate(play({ turnRate: 200 }, 4, known).shots, route, 1)).toBe(1);

  const east = after(() => ({ x: 700, y: 400 }));
  const holdWith = (more) => play({ checks: { aimPoint: false } }, 1, () => ({ ...east(), ...more })).aims.at(-1);
  expect(holdWith({ blocked: (_, to) => to.x > 600 })).toMatchObject({
    hold: "arc-blocked",
    blockedAt: { x: expect.closeTo(600, -1.3), y: 400 },
  });
  const ally = (size) => ({ allies: [{ id: 2, position: { x: 550, y: 440 }, size }] });
  expect([holdWith(ally([10, 100])).hold, holdWith(ally([100, 10])).hold]).toEqual(["ally-in-way", "reloading"]);
  const quarterTurn = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
  expect(play({}, 2, () => ({ ...east(), rotation: quarterTurn })).aims.at(-1).angle).toBeCloseTo(-90, 6);
});

describe.each(["circle", "figure of eight", "zig-zag there and back", "weave round the gun"])("on a %s", (name) => {
  test.each([
    ["linear", false],
    ["turn", false],
    ["auto", false],
    ["linear", true],
    ["auto", true],
  ])("%s does as well in pixels as in metres (whole pixels: %s)", (predictor, isRounded) => {
    const [inMetres, inPixels] = [1, 20].map((scale) => {
      const route = (time) => ({ x: scale * ROUTES[name](time).x, y: scale * ROUTES[name](time).z });
      const grain = (value) => (isRounded ? (Math.round((20 * value) / scale) * scale) / 20 : value);
      const seen = (time) => ({ x: grain(route(time).x), y: grain(route(time).y) });
      const { shots } = play(
        { predictor, speed: 40 * scale, turnRate: 200 },
        50,
        after(seen, { radius: 0.9 * scale }),
        { x: 0, y: 0 },
      );
      return { shots: shots.length, rate: hitRate(shots, route, 0.9 * scale) };
    });
    if (process.env.FIGURES) console.log(name, predictor, isRounded, inMetres, inPixels);
    expect(inPixels.shots).toBeGreaterThan(0.97 * inMetres.shots);
    expect(inPixels.rate).toBeGreaterThan(inMetres.rate - 0.05);
  });
});

test.each([
  [{ plane: "xz" }, /^plane must be "xy"/],
  [{ gravity: 9.81 }, /^gravity cannot go with plane/],
  [{ arc: "auto" }, /^arc cannot go with plane/],
  [{ elevationLimits: [0, 10] }, /^elevationLimits cannot go with plane/],
  [{ muzzles: [{ x: 0, y: 8 }] }, /^muzzles must be in the plane/],
])("%j is refused", (options, message) => {
  expect(() => createGunner({ ...GUN, ...options })).toThrow(message);
});

test("a squad is flat for all of its gunners or for none", () => {
  const squad = createSquad();
  const gunner = createGunner({ ...GUN, squad });
  expect(() => createGunner({ speed: 40, squad })).toThrow(/^plane must be the same/);
  expect(() => gunner.configure({ plane: undefined })).toThrow(/^plane must be the same/);
});
