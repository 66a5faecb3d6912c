import { describe, expect, test } from "vitest";
import { FRAME_RATES, ROUTES } from "../gunner/testing/routes.ts";
import { createRandom } from "../math/random.ts";
import { sphere } from "../math/shape.ts";
import { distance, vec3 } from "../math/vec3.ts";
import { createTracker } from "./create-tracker.ts";
import { History } from "./predictors/history.ts";
import { densest } from "./predictors/learned.ts";
import { extrapolate } from "./predictors/turn.ts";
import { Track } from "./track.ts";

const seen = (motion) => Object.assign(new Track(sphere(1), false), { time: 0, speed: 10, topSpeed: 10 }, motion);
const placeAfter = (motion, seconds) => extrapolate(seen(motion))(seconds, vec3());
const near = (x, z) => ({ x: expect.closeTo(x, 3), y: 0, z: expect.closeTo(z, 3) });

/** Observes a route for some seconds, and gives the error of each forecast that is made after `from`. */
function errorsOf(tracker, route, { seconds = 6, from = 2, ahead = 1, nextDt = () => 1 / 60, observed = route } = {}) {
  const errors = [];
  for (let time = 0; time < seconds; time += nextDt()) {
    tracker.observe(time, observed(time));
    if (time >= from) errors.push(distance(tracker.predict(ahead), route(time + ahead)));
  }
  return errors;
}
const straight = (t) => vec3(3 + 7 * t, 20 - 2 * t, 5 * t);

describe("turn", () => {
  test("follows a circle", () => expect(placeAfter({ turnRate: 0.5 }, Math.PI)).toEqual(near(20, 20)));
  test("stops a braking target, forward or in reverse", () => {
    expect(placeAfter({ acceleration: -4 }, 9)).toEqual(near(0, 12.5));
    expect(placeAfter({ speed: -10, acceleration: 4 }, 9)).toEqual(near(0, -12.5));
  });
  test("lets a target pull away only to the speed it is known to have", () => {
    expect(placeAfter({ speed: 2, acceleration: 4 }, 3)).toEqual(near(0, 22));
  });
  test("agrees with small steps when turning and braking at once", () => {
    let [x, z] = [0, 0];
    for (let time = 5e-5; time < 2; time += 1e-4) {
      x += (10 - 3 * time) * Math.sin(1 - 0.6 * time) * 1e-4;
      z += (10 - 3 * time) * Math.cos(1 - 0.6 * time) * 1e-4;
    }
    expect(placeAfter({ heading: 1, turnRate: -0.6, acceleration: -3 }, 2)).toEqual(near(x, z));
  });
});

test("learned aims at the densest outcomes, not their mean or the single heaviest", () => {
  const weights = { "-20": 1, "-19": 1, "-21": 1, 20: 2, 0: 0.5 };
  const outcomes = Object.entries(weights).map(([x, weight]) => ({ point: vec3(Number(x)), weight }));
  expect(densest(outcomes, 3.5).point.x).toBe(-20);
});

test("history is bounded, and replays correctly after it has wrapped", () => {
  const track = seen({});
  const history = new History(track);
  for (let tick = 0; tick <= 60_000; tick++) {
    track.position.z = track.time = tick / 60;
    history.record();
  }
  expect(history.latest - history.oldest).toBe(2047);
  expect(history.replay(history.oldest + 20)(3, vec3())).toEqual(near(0, 1003));
});

describe.each(Object.entries(FRAME_RATES))("from positions alone at %s", (_, rate) => {
  test.each([
    ["linear", "a straight line", straight, 1e-6],
    ["turn", "a circle", ROUTES.circle, 0.15],
    ["turn", "a thrown ball", (t) => vec3(9 * t, 40 * t - 4.9 * t * t, 0), 0.05],
  ])("%s follows %s", (predictor, _, route, metres) => {
    expect(Math.max(...errorsOf(createTracker({ predictor }), route, { nextDt: rate() }))).toBeLessThan(metres);
  });

  test("auto knows a route that it was never asked about", () => {
    const route = ROUTES["sharp corners in the air"];
    const errors = errorsOf(createTracker({ predictor: "auto" }), route, { seconds: 42, from: 40, nextDt: rate() });
    expect(Math.max(...errors)).toBeLessThan(0.9);
  });
});

test("jitter, and frames that repeat a fixed physics step, are smoothed", () => {
  const random = createRandom(1);
  const jittery = (t) =>
    vec3(straight(t).x + 0.03 * random.normal(), straight(t).y, straight(t).z + 0.03 * random.normal());
  const stepped = (t) => straight(Math.floor(t * 60) / 60);
  // Differencing such positions would be off by 6 m, and by 9 m, a second ahead.
  for (const observed of [jittery, stepped])
    expect(Math.max(...errorsOf(createTracker(), straight, { observed, nextDt: () => 1 / 144 }))).toBeLessThan(0.6);
});

test("a sharp turn is followed within a tenth of a second, and a knock-back is not followed at all", () => {
  const turns = (t) => vec3(8 * Math.min(t, 2.005), 0, 8 * Math.max(0, t - 2.005));
  expect(Math.max(...errorsOf(createTracker(), turns, { from: 2.1, seconds: 3 }))).toBeLessThan(0.1);
  // 4 m/s sideways, which friction takes away in half a second.
  const slide = (t) => Math.min(Math.max(0, t - 2.005), 0.5);
  const knocked = (t) => vec3(8 * t, 0, 4 * slide(t) - 4 * slide(t) ** 2);
  expect(Math.max(...errorsOf(createTracker(), knocked, { from: 2, seconds: 4, ahead: 2 }))).toBeLessThan(1.1);
});

test("a teleport and a NaN are forgotten within a few frames", () => {
  const route = (t) => vec3(5 * t - (t > 3 ? 100 : 0), 1, 40);
  const observed = (t) => (Math.round(t * 60) === 200 ? vec3(Number.NaN) : route(t));
  const tracker = createTracker({ predictor: "turn" });
  const errors = errorsOf(tracker, route, { observed, from: 3.1 });
  expect(Math.max(...errors)).toBeLessThan(0.1);
});

test.each(Object.entries(FRAME_RATES))("a module of API version 1 gets every tick, at %s", (_, rate) => {
  const ticks = [];
  // It knows nothing of seconds: it takes a tick for a sixtieth of one.
  const predictor = (target) => {
    const trail = [];
    return {
      observe() {
        ticks.push(target.tick);
        trail.push({ ...target.position });
      },
      forecast() {
        const [a, b] = [trail.at(-31), trail.at(-1)];
        const on = (axis, time) => b[axis] + (b[axis] - a[axis]) * 2 * time;
        return { path: (time) => ({ x: on("x", time), y: on("y", time), z: on("z", time) }) };
      },
    };
  };
  expect(Math.max(...errorsOf(createTracker({ predictor }), straight, { nextDt: rate() }))).toBeLessThan(1e-4);
  expect(ticks.length).toBeGreaterThan(340);
  expect(ticks).toEqual(ticks.map((_, index) => ticks[0] + index));
});

test("mistakes are named", () => {
  expect(() => createTracker({ radius: -1 })).toThrow(/^radius must be/);
  expect(() => createTracker({ predictor: "psychic" })).toThrow(/^predictor must be one of/);
  expect(() => createTracker({ radios: 1 })).toThrow(/^radios is not an option/);
  expect(() => createTracker().predict(1)).toThrow(/observation first/);
  expect(() => createTracker().observe(0, [1, 2, 3])).toThrow(/^position must be a vector/);
});
