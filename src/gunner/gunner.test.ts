// @module-tag slow
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { engines, positionAt } from "../ballistics/index.ts";
import { standing } from "../math/quat.ts";
import { distance, vec3 } from "../math/vec3.ts";
import { createGunner, createSquad } from "./index.ts";
import { following, hitRate, PIVOT, runGunner } from "./testing/duel.ts";
import { FRAME_RATES, ROUTES } from "./testing/routes.ts";

const QUICK = { speed: 40, solver: "exact", reload: 0.7, turnRate: 120 };
const still = (x, y, z) => () => vec3(x, y, z);
const crossing = (t) => vec3(-30 + 6 * t, 1, 45);
const unit = (id, x, y, z, more = {}) => ({ id, position: vec3(x, y, z), radius: 1, ...more });

describe.each(Object.entries(FRAME_RATES))("at %s, from positions alone", (_, rate) => {
  test.each(Object.entries(ROUTES))("%s: auto hits every shot after 40 s", (name, route) => {
    const { shots } = runGunner({ ...QUICK, predictor: "auto" }, 70, following(route), rate());
    if (process.env.FIGURES) console.log(name, hitRate(shots, route, 40));
    expect(shots.length).toBeGreaterThan(94);
    expect(hitRate(shots, route, 40)).toBe(1);
  });

  test("the rate of fire and the turret's speed are the ones asked for", () => {
    const { shots, aims } = runGunner({ ...QUICK, reload: 0.11 }, 12, following(still(-45, 1, 1)), rate());
    expect((shots.at(-1).firedAt - shots[0].firedAt) / (shots.length - 1)).toBeCloseTo(0.11, 2);
    const rates = aims.slice(1).map(({ yaw, dt }, index) => Math.abs(yaw - aims[index].yaw) / dt);
    expect(Math.max(...rates)).toBeCloseTo(120, 6);
  });
});

test.each([
  { solver: "compensated", speed: 40 },
  { solver: "apex", speed: 20, maxApex: 3 },
  { time: 2 },
  { speed: 50, drag: 0.004, wind: vec3(9, 0, 0) },
  { speed: 20, thrust: 30 },
  { speed: 30, solver: "exact", arc: "high", barrelLength: 2 },
  { speed: 40, solver: "exact", gravity: vec3(3, -8, 1), ...engines.cannon({ damping: 0.2 }) },
])("the shot that leaves the barrel meets the target, with %j", (options) => {
  const { shots } = runGunner(options, 6, following(crossing));
  expect(shots.length).toBeGreaterThan(2);
  for (const shot of shots)
    expect(distance(positionAt(shot, shot.time), crossing(shot.firedAt + shot.time))).toBeLessThan(0.01);
});

test("a game in two dimensions, with y down, needs no z", () => {
  const route = (t) => ({ x: 600 - 40 * t, y: 300 });
  const { shots } = runGunner({ speed: 700, solver: "exact", gravity: { x: 0, y: 500 } }, 4, (time) => ({
    position: { x: 50, y: 400 },
    targets: [{ id: 1, position: route(time), radius: 12 }],
  }));
  const [{ start, velocity, time, firedAt }] = shots;
  expect(start.x + velocity.x * time).toBeCloseTo(route(firedAt + time).x, 3);
  expect(start.y + velocity.y * time + 250 * time * time).toBeCloseTo(300, 3);
});

test("angles are in the frame of a mount that drives in circles, and shells inherit its velocity", () => {
  const target = still(0, 1, 60);
  const { shots, aims } = runGunner(QUICK, 10, (t) => ({
    position: vec3(-10 * Math.cos(t / 2), 2, 10 * Math.sin(t / 2)),
    velocity: vec3(5 * Math.sin(t / 2), 0, 5 * Math.cos(t / 2)),
    rotation: standing(t / 2, vec3(0, 1, 0)),
    ...following(target)(t),
  }));
  expect(shots.length).toBeGreaterThan(12);
  expect(hitRate(shots, target)).toBe(1);
  expect(Math.abs(aims.find(({ time }) => time > Math.PI).yaw + 90)).toBeLessThan(15);
});

test("the example module runs unchanged", async () => {
  const text = readFileSync("src/app/released/predictor-1.js", "utf8");
  const { default: predictor } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const { shots } = runGunner({ ...QUICK, predictor }, 8, following(crossing), FRAME_RATES["an uneven rate"]());
  expect(shots.length).toBeGreaterThan(9);
  expect(hitRate(shots, crossing)).toBe(1);
});

test.each([
  [{}, "speed"],
  [{ speed: 0 }, "speed"],
  [{ speed: "40" }, "speed"],
  [{ solver: "timed" }, "time"],
  [{ speed: 40, solver: "magic" }, "solver"],
  [{ speed: 40, predictor: "psychic" }, "predictor"],
  [{ speed: 40, reload: -1 }, "reload"],
  [{ speed: 40, relaod: 1 }, "relaod"],
  [{ speed: 40, turnRate: Number.NaN }, "turnRate"],
  [{ speed: 40, burst: 1.5 }, "burst"],
  [{ speed: 40, gravity: -9.81 }, "gravity"],
  [{ speed: 40, gravity: { x: 0, y: Number.NaN } }, "gravity.y"],
  [{ speed: 40, linearDamping: -1 }, "linearDamping"],
  [{ speed: 40, barrelLength: -1 }, "barrelLength"],
  [{ speed: 40, elevationLimits: [80, -10] }, "elevationLimits"],
  [{ speed: 40, yawLimits: 60 }, "yawLimits"],
  [{ speed: 40, minRange: 9, maxRange: 3 }, "maxRange"],
  [{ speed: 40, solver: "compensated", arc: "auto" }, "arc"],
  [{ speed: 40, solver: "exact", maxApex: 5 }, "maxApex"],
  [{ speed: 40, time: 2 }, "time"],
  [{ time: 9, maxTime: 8 }, "maxTime"],
  [{ speed: 40, wind: vec3(5) }, "wind"],
  [{ speed: 40, rangingKept: 0.2 }, "rangingKept"],
  [{ speed: 40, solver: "exact", drag: 0.01 }, "drag"],
  [{ speed: 40, checks: { alies: false } }, "checks.alies"],
  [{ speed: 40, bounds: { min: vec3(1), max: vec3(0) } }, "bounds"],
  [{ speed: 40, squad: {} }, "squad"],
])("%j is refused for its %s", (options, name) => {
  expect(() => createGunner(options)).toThrow(new RegExp(`^${name} (must be|is not|needs|cannot go with)`));
});

test.each([
  ["dt", { dt: Number.NaN }],
  ["its own position", { position: vec3(Number.NaN) }],
  ["its rotation", { rotation: { x: 0, y: Number.NaN, z: 0, w: 1 } }],
  ["a target's position", { target: { position: vec3(Infinity) } }],
  ["a target's velocity", { target: { velocity: vec3(Number.NaN) } }],
  ["a target's radius", { target: { radius: Number.NaN } }],
  ["an ally's position", { allies: [unit("friend", Number.NaN, 0, 0)] }],
])("a bad number in %s, for one frame, spoils no later one", (_, { dt = 1 / 60, target, ...frame }) => {
  const route = ROUTES["figure of eight"];
  const gunner = createGunner({ ...QUICK, predictor: "auto" });
  const shots = [];
  for (let tick = 1; tick <= 1800; tick++) {
    const isBad = tick === 900;
    const { targets } = following(route, isBad ? target : {})(tick / 60);
    const aim = gunner.update(isBad ? dt : 1 / 60, { position: PIVOT, targets, ...(isBad && frame) });
    expect(aim.yaw + aim.elevation).not.toBeNaN();
    if (aim.fire) shots.push({ ...aim.fire, firedAt: tick / 60 });
  }
  expect(shots.length).toBeGreaterThan(40);
  expect(hitRate(shots, route, 15)).toBe(1);
});

test("inputs are neither changed nor kept, and an aim stays as it was given", () => {
  const freeze = (value) =>
    Object.freeze(Object.values(value).every((part) => Object(part) !== part || freeze(part)) && value);
  const frozen = runGunner(freeze({ ...QUICK, yawLimits: [-90, 90] }), 5, (time) => freeze(following(crossing)(time)));

  const options = { ...QUICK, yawLimits: [-90, 90] };
  const gunner = createGunner(options);
  options.yawLimits[0] = 89;
  const frame = { position: PIVOT, targets: [unit("a", 0, 0, 0, { radius: 0.9 })] };
  const aims = frozen.aims.map(({ time, dt }) => {
    Object.assign(frame.targets[0].position, crossing(time));
    return { ...gunner.update(dt, frame), time, dt };
  });
  expect(frozen.shots.length).toBeGreaterThan(5);
  expect(aims).toEqual(frozen.aims);
});

test("targets come and go, and those that have gone are forgotten", () => {
  const squad = createSquad();
  const gunner = createGunner({ ...QUICK, predictor: "auto", squad });
  const fired = new Set();
  for (let tick = 0; tick < 6000; tick++) {
    squad.update(1 / 60);
    const id = Math.floor(tick / 120);
    const aim = gunner.update(1 / 60, { position: PIVOT, targets: [{ id, position: crossing((tick % 120) / 60) }] });
    expect(aim.target).toBe(id);
    fired.add(aim.fire?.target);
  }
  expect([fired.size, squad.tracked]).toEqual([51, 2]);
});

test("with no solver named, an automatic arc lobs over a wall", () => {
  const blocked = (from, to) => from.z < 20 !== to.z < 20 && Math.min(from.y, to.y) < 15;
  const route = still(0, 1, 45);
  const { shots } = runGunner({ speed: 30, arc: "auto" }, 2, (time) => ({ ...following(route)(time), blocked }));
  expect(shots.map(({ velocity }) => Math.hypot(velocity.y, velocity.z))).toEqual([expect.closeTo(30, 6)]);
  expect(hitRate(shots, route)).toBe(1);
});

test("a gun whose damage is not given does not count on its shells to destroy", () => {
  const count = (options) =>
    runGunner({ speed: 30, reload: 0.1, ...options }, 1.5, following(still(0, 1, 45), { health: 20 })).shots.length;
  expect(count({})).toBe(count({ checks: { overkill: false } }));
  expect(count({ damage: 25 })).toBe(1);
});

test("gunners with no seed scatter apart, in a squad or in different places, and alike from run to run", () => {
  function scatters(squad, places, seed?) {
    const gunners = places.map(() => createGunner({ speed: 40, turnRate: Infinity, dispersion: 2, squad, seed }));
    squad?.update(0.1);
    return places.map((x, index) => {
      const targets = [unit(x, x, 0, 40, { velocity: vec3() })];
      return gunners[index].update(0.1, { position: vec3(x), targets }).fire.velocity.x.toFixed(6);
    });
  }
  expect(new Set(scatters(createSquad(), [0, 0, 0])).size).toBe(3);
  expect(new Set(scatters(undefined, [0, 5, 10])).size).toBe(3);
  expect(scatters(createSquad(), [0, 0, 5])).toEqual(scatters(createSquad(), [0, 0, 5]));
  expect(new Set(scatters(createSquad(), [0, 5], 7)).size).toBe(1);
});

describe("a squad", () => {
  test("gives a new gunner all that the others have learned", () => {
    const route = ROUTES["zig-zag there and back"];
    const squad = createSquad();
    const create = () => createGunner({ ...QUICK, predictor: "auto", squad });
    const gunners = [create()];
    const shots = [];
    for (let tick = 1; tick <= 2400; tick++) {
      squad.update(1 / 60);
      if (tick === 1800) gunners.unshift(create());
      const [{ fire }] = gunners.map((each) =>
        each.update(1 / 60, { position: PIVOT, ...following(route)(tick / 60) }),
      );
      if (fire && tick >= 1800) shots.push({ ...fire, firedAt: tick / 60 });
    }
    expect(shots.length).toBeGreaterThan(12);
    expect(hitRate(shots, route)).toBe(1);
  });

  function volley(options) {
    const squad = createSquad();
    const gunners = [0, 1, 2].map(() => createGunner({ ...QUICK, ammo: 1, damage: 50, squad, ...options }));
    const targets = [0, 1, 2].map((id) => unit(id, 5 * id, 1, 60 + 9 * id, { health: 50 }));
    const fired = [];
    for (let tick = 0; tick < 60; tick++) {
      squad.update(1 / 60);
      for (const gunner of gunners) fired.push(gunner.update(1 / 60, { position: PIVOT, targets }).fire?.target);
    }
    return fired.filter((id) => id !== undefined);
  }

  test("spreads its shells over its targets, unless they are unlikely to land", () => {
    expect(volley({})).toEqual([0, 1, 2]);
    expect(volley({ dispersion: 3 })).toEqual([0, 0, 0]);
    expect(volley({ checks: { overkill: false } })).toEqual([0, 0, 0]);
  });

  test("says so if its clock is not moved on", () => {
    const gunner = createGunner({ speed: 40, squad: createSquad() });
    const update = () => gunner.update(1 / 60, { position: PIVOT, targets: [] });
    expect(() => [update(), update()]).toThrow("squad.update(dt) must be called");
  });
});

describe("cover", () => {
  /** A wall across z = 40, up to some height. */
  const wall = (height) => (from, to) =>
    (from.z - 40) * (to.z - 40) <= 0 && from.y + ((to.y - from.y) * (40 - from.z)) / (to.z - from.z) < height;
  const behind = (height, options) =>
    runGunner({ ...QUICK, speed: 300, ...options }, 3, () => ({
      targets: [unit("a", 0, 1, 42)],
      blocked: wall(height),
    }));

  test("holds its fire, and it says where", () => {
    const { shots, aims } = behind(5);
    expect([shots, aims.at(-1).hold]).toEqual([[], "arc-blocked"]);
    expect(aims.at(-1).blockedAt.z).toBeCloseTo(40, -0.3);
  });

  test("that leaves the top of a target in view is shot over", () => {
    const { shots } = behind(1.7);
    expect(shots.length).toBeGreaterThan(3);
    expect(hitRate(shots, still(0, 1, 42))).toBe(1);
    expect(behind(1.7, { checks: { aimPoint: false } }).shots).toEqual([]);
  });

  test("is not the target itself, if the game's cast takes that in", () => {
    const blocked = (_, to) => distance(to, vec3(0, 1, 42)) <= 1;
    expect(runGunner(QUICK, 3, () => ({ targets: [unit("a", 0, 1, 42)], blocked })).shots).toHaveLength(5);
  });
});

test.each([
  ["ally-in-way", {}, unit("b", 0, 2, 20), "allies"],
  ["ally-in-scatter", { dispersion: 2 }, unit("b", 2.8, 2, 30), "scatter"],
  ["ally-behind", { dispersion: 1 }, unit("b", 0, 1.5, 70), "overshoot"],
  ["ally-in-blast", { splashRadius: 6 }, unit("b", 5, 2, 45), "splash"],
  ["self-in-blast", { splashRadius: 50 }, unit("b", 900, 0, 0), "splash"],
])("it holds fire with %s, unless that check is off", (reason, options, ally, check) => {
  const run = (checks) =>
    runGunner({ ...QUICK, speed: 300, ...options, checks }, 2, () => ({
      targets: [unit("a", 0, 2, 45)],
      // Its own body is among the allies.
      allies: [ally, unit("me", 0, 1, 0, { radius: 2 })],
    }));
  expect([run({}).shots, run({}).aims.at(-1).hold]).toEqual([[], reason]);
  expect(run({ [check]: false }).shots).toHaveLength(3);
});

test("a long ally right beside the gun is not taken for its own body", () => {
  const allies = [{ id: "bus", position: vec3(0, 2, 4), size: [16, 4, 2] }];
  const { shots, aims } = runGunner({ ...QUICK, speed: 300 }, 1, () => ({ targets: [unit("a", 0, 2, 45)], allies }));
  expect([shots, aims.at(-1).hold]).toEqual([[], "ally-in-way"]);
});

test("an arc that is blocked during a reload is said to be, within a tenth of a second", () => {
  const { aims } = runGunner({ ...QUICK, reload: 9 }, 1.12, (time) => ({
    targets: [unit("a", 0, 2, 45)],
    blocked: (_, to) => time > 1 && to.z > 20,
  }));
  expect(aims.at(-1).blockedAt.z).toBeCloseTo(20, -0.3);
});

test("a forecast stays within the bounds", () => {
  const bounds = { min: vec3(-20, 0, -Infinity), max: vec3(20, Infinity, Infinity) };
  const route = (t) => vec3(Math.min(10 * t, 20), 1, 45);
  const rate = (checks) =>
    hitRate(runGunner({ ...QUICK, reload: 0.2, bounds, checks }, 3, following(route)).shots, route);
  expect(rate({})).toBe(1);
  expect(rate({ bounds: false })).toBeLessThan(0.8);
});

describe("a turret with limits", () => {
  const at = (degrees, range = 45) => [
    range * Math.sin((degrees * Math.PI) / 180),
    1,
    range * Math.cos((degrees * Math.PI) / 180),
  ];

  test("goes the way round that exists", () => {
    const { aims, shots } = runGunner({ ...QUICK, yawLimits: [-170, 170] }, 8, (time) => ({
      targets: [time < 3 ? unit("a", ...at(160)) : unit("b", ...at(-160))],
    }));
    expect(new Set(shots.map(({ target }) => target))).toEqual(new Set(["a", "b"]));
    expect(Math.max(...aims.map(({ yaw }) => Math.abs(yaw)))).toBeCloseTo(160, 3);
  });

  test("prefers a far target inside its arc to any number of near ones outside", () => {
    const outside = Array.from({ length: 9 }, (_, id) => unit(id, ...at(-80 + 20 * id, 20)));
    const { shots, aims } = runGunner({ ...QUICK, yawLimits: [150, 210] }, 2, () => ({
      targets: [...outside, unit("far", ...at(-160, 90))],
    }));
    expect(shots.map(({ target }) => target)).toEqual(["far", "far", "far"]);
    expect(aims[0].yaw).toBeGreaterThanOrEqual(150);
    expect(aims.at(-1).yaw).toEqual(expect.closeTo(200, 3));
  });

  test.each([
    ["outside-arc", at(90), { yaw: 60 }],
    ["too-high", [0, 40, 10], { elevation: 30 }],
    ["too-low", [0, -20, 10], { elevation: -10 }],
  ])("says %s, and waits at its limit", (hold, place, angles) => {
    const limits = { yawLimits: [-60, 60], elevationLimits: [-10, 30] };
    const { aims, shots } = runGunner({ ...QUICK, ...limits }, 2, () => ({ targets: [unit("a", ...place)] }));
    expect([shots, aims.at(-1)]).toMatchObject([[], { hold, ...angles }]);
  });
});

test("two targets that take turns in view do not keep it reacting for ever", () => {
  const shots = (checks) =>
    runGunner({ ...QUICK, reaction: 2, checks }, 12, (time) => ({
      targets: [time % 3 < 1.5 ? unit("a", -9, 1, 45) : unit("b", 9, 1, 45)],
    })).shots.length;
  expect(shots({})).toBeGreaterThan(9);
  expect(shots({ commitment: false })).toBe(0);
});
