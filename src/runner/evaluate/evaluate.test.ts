import { expect, test } from "vitest";
import { positionAt } from "../../ballistics/index.ts";
import { createGunner } from "../../gunner/index.ts";
import { unrotate } from "../../math/quat.ts";
import { createRandom } from "../../math/random.ts";
import { distanceToShape } from "../../math/shape.ts";
import { distance, subtract, vec3 } from "../../math/vec3.ts";
import { isHit, mainCause } from "../../protocol/shot-record.ts";
import { readRecording } from "../../recording/read.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { countTrials, evaluate } from "./evaluate.ts";
import { fireAtMover, fireAtMovers, shapeOf } from "./firing.ts";
import { describeAdvice } from "./format.ts";
import { inspectShot } from "./inspect.ts";
import { leadInterval, rateInterval } from "./intervals.ts";
import { nameAt, queuesOf } from "./queues.ts";
import { DEFAULT_SETUP } from "./settings.ts";

const times = (seconds, rate = 10) => Array.from({ length: seconds * rate + 1 }, (_, step) => step / rate);
const record = (path, at) =>
  readRecording(["t,x,y,z", ...at.map((t) => [t, ...path(t)])].join("\n"), "f.csv", { up: "y", unit: "m" });
const line = (t) => [12 * t, 0, 5 * t];
const circle = (t) => [40 * Math.cos(t / 3), 0, 40 * Math.sin(t / 3)];
const weave = (t) => [
  8 * t + 9 * Math.sin(0.71 * t),
  0.5 * Math.sin(t),
  14 * Math.sin(0.43 * t) + 5 * Math.sin(1.3 * t),
];
const SMALL = { ...DEFAULT_SETUP, size: [1, 1, 1] };

const questionOf = (recordings, predictors, speeds, more = {}) => ({
  ...{ recordings, speeds, setup: SMALL, ...more },
  entrants: predictors.map((predictor) => ({ name: predictor, predictor })),
});
const ask = async (...question) => (await evaluate(questionOf(...question), (trial) => fireAtMovers(trial))).report;
const shotsAt = (recording, predictor, custom, setup = SMALL) =>
  [...fireAtMover(recording, { setup, predictor, speed: 50 }, custom)].filter(Boolean);

test("each predictor hits the motion that it models, and the simplest of the best is recommended", async () => {
  const straight = await ask([record(line, times(60))], ["direct", "linear", "turn"], [50]);
  for (const { shots } of straight.results) expect(Math.abs(shots - 58)).toBeLessThanOrEqual(1);
  expect(straight.results.map(({ rate }) => Math.round(10 * rate))).toEqual([0, 10, 10]);
  expect(straight.recommendation.predictor).toBe("linear");
  const round = await ask([record(circle, times(60))], ["linear", "turn"], [50]);
  expect(round.results[0].rate).toBeLessThan(0.1);
  expect(round.recommendation).toMatchObject({ predictor: "turn", runnerUp: { predictor: "linear" } });
  expect(round.recommendation.runnerUp.leadLow).toBeGreaterThan(0.6);
});

test("the advice gives the muzzle speed that a nominal one comes to", async () => {
  const advise = (solver) =>
    ask([record(line, times(40))], ["linear"], [solver === "exact" ? 70 : 20], {
      setup: { ...SMALL, distance: 200, solver },
    });
  const nominal = await advise("compensated");
  for (const text of [describeAdvice(nominal).join(), nominal.recommendation.call])
    expect(text).toContain("nominal: lift is added, so at 200 m the shell leaves at 52.97 m/s");
  expect(describeAdvice(await advise("exact")).join()).not.toContain("nominal");
});

test("the recommended call makes a gunner", async () => {
  const setup = { ...SMALL, solver: "exact", gravity: 3 };
  const { call } = (await ask([record(line, times(20))], ["linear"], [70], { setup })).recommendation;
  const gunner = new Function("createGunner", `${call.replace(/^import.*/, "")} return gunner;`)(createGunner);
  const { fire } = gunner.update(0.1, {
    position: vec3(),
    targets: [{ id: 1, position: vec3(0, 0, 100), velocity: vec3() }],
  });
  expect([fire.gravity, Math.round(distance(fire.velocity, vec3()))]).toEqual([3, 70]);
});

test.each(PREDICTOR_NAMES)("%s cannot see the future: changing it changes no earlier shot", (predictor) => {
  const at = times(20, 4);
  const aims = (path) => shotsAt(record(path, at), predictor).map(({ time, shot }) => ({ time, shot }));
  const before = aims(weave);
  // The change starts with the very next sample after a shot, which interpolation or a centred velocity would give away.
  for (const { time: cut } of [before[1], before[8], before[15]]) {
    const after = aims((t) => (t > cut ? [weave(t)[0] + 2, 1, weave(cut)[2] - 3 * (t - cut)] : weave(t)));
    expect(after.filter(({ time }) => time <= cut)).toEqual(before.filter(({ time }) => time <= cut));
    expect(after.find(({ time }) => time > cut)).not.toEqual(before.find(({ time }) => time > cut));
  }
});

test("a user's module is told nothing of the next sample either, on any of its ticks", () => {
  const at = times(10, 2);
  const told = (path, until) => {
    const seen = [];
    const spy = (sighting) => ({
      observe: () =>
        seen.push(
          JSON.stringify([sighting.tick, sighting.position, sighting.velocity, sighting.heading, sighting.topSpeed]),
        ),
      forecast: () => ({ path: (_, out) => Object.assign(out, sighting.position) }),
    });
    const steps = fireAtMover(record(path, at), { setup: SMALL, predictor: "custom", speed: 50 }, spy);
    for (const time of at) if (time <= until) steps.next();
    return seen;
  };
  const swerve = (t) => (t > 5 ? [weave(t)[0], 0, weave(t)[2] + 4] : weave(t));
  expect(told(weave, 5).length).toBeGreaterThan(200);
  expect(told(swerve, 5)).toEqual(told(weave, 5));
  expect(told(swerve, 5.5)).not.toEqual(told(weave, 5.5));
});

test("no shot is judged across a gap, and no velocity is measured across one", () => {
  const at = times(40).filter((t) => t <= 15 || t >= 25);
  const shots = shotsAt(
    record((t) => (t <= 15 ? line(t) : [-9 * t, 0, 0]), at),
    "linear",
  );
  const judged = shots.filter(({ verdict }) => verdict);
  for (const { time, shot } of judged) expect(time + shot.time).toBeLessThanOrEqual(time > 25 ? 40 : 15);
  expect(judged.filter(({ verdict }) => verdict.miss === 0)).toHaveLength(judged.length);
  expect(shots.length - judged.length).toBeGreaterThanOrEqual(2);
});

test.each([
  ["a tank", DEFAULT_SETUP],
  ["a thin target nearby", { ...DEFAULT_SETUP, size: [0.1, 0.5, 0.3], distance: 10 }],
])("the judge agrees with a flight in tiny steps, for %s", (_, setup) => {
  const shots = shotsAt(record(weave, times(40)), "linear", undefined, setup).filter(({ verdict }) => verdict);
  for (const { shot, time, course, verdict } of shots) {
    let nearest = Infinity;
    for (let flown = 0; flown < Math.min(2 * shot.time, course.end - time); flown += shot.time / 5000) {
      const offset = subtract(vec3(), positionAt(shot, flown), course.positionAt(time + flown, vec3()));
      nearest = Math.min(
        nearest,
        distanceToShape(unrotate(offset, course.rotationOf(course.indexAt(time + flown)), offset), shapeOf(setup)),
      );
    }
    // The steps can skip a corner that the judge finds, but not the other way round.
    if (nearest === 0) expect(verdict.miss).toBe(0);
    expect(Math.abs(verdict.miss - nearest)).toBeLessThanOrEqual(0.05 * nearest + 0.01);
  }
  expect(new Set(shots.map(({ verdict }) => verdict.miss === 0)).size).toBe(2);
});

test("intervals cover the true rate 19 times in 20, though shots come in streaks", () => {
  const random = createRandom(5);
  const streaky = () => {
    let isHit = random.between(0, 1) < 0.3;
    const shoot = () => {
      if (random.between(0, 1) < 0.1) isHit = random.between(0, 1) < 0.3;
      return Number(isHit);
    };
    return Array.from({ length: 20 }, () => ({
      shots: 50,
      hits: Array.from({ length: 50 }, shoot).reduce((a, b) => a + b),
    }));
  };
  const covered = (interval, truth) =>
    Array.from({ length: 600 }, interval).filter(([low, high]) => low <= truth && truth <= high).length / 600;
  for (const coverage of [
    covered(() => rateInterval(streaky()), 0.3),
    covered(() => leadInterval(streaky(), streaky()), 0),
  ]) {
    expect(coverage).toBeGreaterThan(0.9);
    expect(coverage).toBeLessThan(0.98);
  }
  expect(rateInterval([{ shots: 9, hits: 9 }])).toEqual([0, 1]);
});

test("the speed found for a wanted rate gives that rate when it is tried", async () => {
  const recordings = [record(weave, times(300, 4))];
  const { search, recommendation, results } = await ask(recordings, ["linear"], [40, 60], { hitRate: 0.4 });
  expect(results.map(({ speed }) => speed)).toEqual([40, 60]);
  expect(search.speed).toBeGreaterThan(60);
  expect(recommendation.call).toContain(`speed: ${search.speed},`);
  expect(Math.abs((await ask(recordings, ["linear"], [search.speed])).results[0].rate - 0.4)).toBeLessThan(0.02);
});

test("a rate that no speed gives is said to be so", async () => {
  const report = await ask([record(() => [1, 2, 3], times(100, 1))], ["linear"], [40], { hitRate: 0.4 });
  expect(report.search.speed).toBeNull();
  expect(describeAdvice(report)[0]).toMatch(/^No speed tried gives as little as 40%/);
  const unreachable = await ask([record(line, times(9))], ["linear"], [5]);
  expect(unreachable.recommendation).toBeNull();
});

test("work that is stopped reports the movers on which every gunner was tried", async () => {
  const question = questionOf([record(line, times(101, 100)), record(circle, times(10))], ["direct", "linear"], [50]);
  let left = countTrials(question) - 1;
  const { report } = await evaluate(question, async (trial) => (left-- > 0 ? fireAtMovers(trial) : undefined));
  expect(report).toMatchObject({ partial: true, movers: 1, results: [{ shots: 99 }, { shots: 99, hits: 99 }] });
});

test("a miss that is inspected is the one that was counted, in a scene that plays the same motion", async () => {
  const trial = { queues: [record(weave, times(60))], setup: SMALL, predictor: "auto", speed: 50 };
  const [{ time, miss }] = await fireAtMovers(trial);
  const shot = miss.findLastIndex((metres) => metres > 2);
  const { record: shown, scenario } = await inspectShot(trial, { time: time[shot], miss: miss[shot] }, "f.csv");
  expect([isHit(shown), mainCause(shown)]).toEqual([false, "prediction"]);
  expect(shown.impact.miss.distance).toBeCloseTo(miss[shot], 4);
  expect(distance(shown.impact.miss.shell, shown.impact.miss.hull)).toBeCloseTo(miss[shot], 4);
  expect(distance(shown.predicted.at(-1), shown.plan.point)).toBeLessThan(0.01);
  const [, ...place] = scenario.tanks[1].driver.samples.find(([t]) => Math.round(60 * t) === shown.tick);
  expect(distance(vec3(...place), shown.seen.position)).toBeLessThan(0.01);
});

test("a gunner meets a mover after another only if that one has ended, and so learns nothing from the future", () => {
  const spans = { late: [21, 30], first: [0, 10], beside: [5, 25], next: [11, 20], touching: [20, 22] };
  const rows = Object.entries(spans).flatMap(([id, [from, to]]) =>
    times(to - from).map((t) => [id, from + t, ...line(t)]),
  );
  const queues = queuesOf(readRecording(["id,t,x,y,z", ...rows].join("\n"), "f.csv"));
  expect(queues.map(({ movers }) => movers.map(({ id }) => id))).toEqual([
    ["first", "next", "late"],
    ["beside"],
    ["touching"],
  ]);
  expect(nameAt(queues[0], 12)).toBe("f.csv, next");
});

test("the calibration puts every shot in the tenth of its stated chance", async () => {
  const { calibration, results } = await ask([record(weave, times(60))], ["linear"], [60, 200]);
  const [{ tenths }] = calibration;
  for (const part of ["shots", "hits"])
    expect(tenths.reduce((sum, tenth) => sum + tenth[part], 0)).toBe(results[0][part] + results[1][part]);
  expect(tenths.length).toBeGreaterThan(2);
  expect(tenths.filter(({ from, to, stated }) => !(from <= stated && stated <= to))).toEqual([]);
});
