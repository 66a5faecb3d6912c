// @module-tag slow
import { describe, expect, test } from "vitest";
import { TANK_STRIDE } from "../../protocol/frame.ts";
import { record } from "../../replay/testing/record.ts";
import { crossing } from "../../sim/testing/play.ts";
import { debriefOf } from "./debrief.ts";
import { dodgeAdvice } from "./dodges.ts";
import { chooseStretches, compareWith, findHabit, pastOf, stretchOf } from "./study.ts";

const you = (more = {}) => ({
  team: "blue",
  position: [0, 0],
  heading: 90,
  player: { weapons: ["cannon", "mortar"] },
  ...more,
});
const gun = (gunner, position = [0, 90]) => ({ team: "red", position, heading: 180, health: 1e4, gunner });
const cannon = (predictor, more = {}) => gun({ weapon: "cannon", predictor, reload: 2.5, maxRange: 400, ...more });
const carrier = (team, position, to, more = {}) => ({
  team,
  position,
  heading: 90,
  driver: { kind: "convoy", waypoints: [to], speed: 8 },
  ...more,
});

const parked = () => ({});
const straight = () => ({ throttle: 0.45 });
const circling = (steer) => () => ({ throttle: 0.8, steer });
const weaving = ({ tick }) => ({ throttle: 0.6, steer: Math.sign(Math.cos(tick / 20)) });
const shuttling = ({ tick }) => ({ throttle: Math.sign(Math.sin(tick / 30)) });

async function debrief(tanks, player, { duration = 30, mission = {}, world } = {}) {
  const { frames } = await record({ duration, mission, world, tanks }, player);
  const name = (tank) => frames.scene.tanks[tank].predictor?.toUpperCase() ?? "Carrier";
  return { frames, outcome: frames.statusAt(frames.ticks).mission.outcome, ...debriefOf(frames, name) };
}

describe("how often each predictor would have hit", () => {
  const rates = ({ predictors: { hits, shots } }) =>
    Object.fromEntries(Object.entries(hits).map(([name, count]) => [name, count / shots]));
  const harmless = (predictor) => [you({ invulnerable: true, position: [-70, 0] }), cannon(predictor)];

  test("all hit a parked tank; direct misses a straight run; and linear misses a circle", async () => {
    const [still, run, circle] = [
      rates(await debrief(harmless("linear"), parked)),
      rates(await debrief(harmless("direct"), straight)),
      rates(await debrief(harmless("direct"), circling(0.7))),
    ];
    expect(Math.min(...Object.values(still))).toBe(1);
    expect(run.direct).toBeLessThan(0.15);
    expect(run.linear).toBeGreaterThan(0.85);
    expect(circle.linear).toBeLessThan(0.15);
    expect(circle.turn).toBeGreaterThan(0.85);
  });

  test.each(["linear", "turn", "learned"])(
    "the figure for %s is close to what a real one scores",
    async (predictor) => {
      // It circles, runs straight and circles back, so that each is right some of the time.
      const mixed = ({ tick }) => ({ throttle: 0.6, steer: [0.6, 0, -0.6, 0][Math.floor(tick / 330) % 4] });
      const tanks = [you({ invulnerable: true }), cannon(predictor, { reload: 1.3 })];
      const { predictors, frames } = await debrief(tanks, mixed, { duration: 60 });
      const { hits, shots } = frames.tally;
      expect(predictors.isReal).toBe(true);
      expect(hits).toBeGreaterThan(5);
      expect(hits).toBeLessThan(shots - 5);
      expect(Math.abs(predictors.hits[predictor] / predictors.shots - hits / shots)).toBeLessThan(0.12);
    },
  );

  test("with no gun firing, they are tried on a shot a second, and the habit is the one that would cost", async () => {
    const { predictors, habit } = await debrief([you(), gun()], straight, { duration: 12 });
    expect([predictors.isReal, predictors.shots, habit.kind, habit.damage]).toEqual([false, 9, "straight", 0]);
  });

  test("an attempt that ends at once has nothing to say", async () => {
    expect(await debrief([you(), gun()], parked, { duration: 1 })).toMatchObject({
      predictors: undefined,
      habit: undefined,
    });
  });
});

test.each([
  ["parked", "direct", parked],
  ["straight", "linear", straight],
  ["circle-left", "turn", circling(-0.7)],
  ["circle-right", "turn", circling(0.7)],
  ["weave", "learned", weaving],
  ["reverse", "direct", shuttling],
])("the habit %s is found, with the health that it cost against %s", async (kind, predictor, player) => {
  const { habit, frames } = await debrief([you({ health: 1000, position: [-60, 0] }), cannon(predictor)], player);
  const lost = 1000 * (1 - frames.healthOf(0, 1800));
  expect(habit.kind).toEqual(kind);
  expect(habit.stretches.length).toBeGreaterThan(2);
  expect(habit.damage).toBeGreaterThan(0.6 * lost);
});

test("a parked tank that salvoes knock about is still parked, and loses no more health than it had", async () => {
  const mortars = [-8, 0, 8].map((x) =>
    gun({ weapon: "mortar", predictor: "direct", reload: 1.5, damage: 7 }, [x, 90]),
  );
  const { habit, defeat, predictors, drive } = await debrief([you(), ...mortars], parked);
  expect(Math.hypot(drive.poses.at(-1).x, drive.poses.at(-1).z)).toBeGreaterThan(5);
  expect([habit.kind, defeat.advice, predictors.hits.direct]).toEqual([
    "parked",
    expect.stringMatching(/^Move/),
    predictors.shots,
  ]);
  expect(habit.damage).toBeCloseTo(100.5, -0.1);
});

test("the costliest habit is not the commonest", async () => {
  const mostlyCircling = ({ tick }) => (tick < 1200 ? { throttle: 0.8, steer: 0.7 } : {});
  expect((await debrief([you({ health: 1000 }), cannon("direct")], mostlyCircling)).habit.kind).toBe("parked");
});

describe("the pattern of dodges", () => {
  /** The gun is so far off that the line of fire hardly turns. Its shells fly for about 2.6 s. */
  const under = async (predictor, player, more = {}) => {
    const far = gun({ predictor, speed: 300, reload: 4, damage: 1 }, [0, 780]);
    const world = { terrain: { size: 2000 } };
    return (await debrief([you(more), far], player, { world, duration: 44 })).dodges;
  };
  const sum = (bins, figure) => bins.reduce((total, bin) => total + bin[figure], 0);
  const flatOut = () => ({ throttle: 1 });

  test.each([
    ["standing", parked, 90, 0, /stay near its line/],
    ["driving at the gun", straight, 0, 0, /stay near its line/],
    ["flat out to the right", flatOut, 90, 0.9, /keep going/],
    ["flat out to the left", flatOut, 270, 0.9, /keep going/],
    ["at half speed", straight, 90, 0.45, /halfway/],
    ["in reverse, at 3/4 throttle", () => ({ throttle: -0.75 }), 90, 0.45, /halfway/],
  ])("%s", async (_, player, heading, factor, words) => {
    const dodges = await under("direct", player, { heading });
    expect(Math.abs(dodges.usual.factor - factor)).toBeLessThan(0.1);
    expect(dodgeAdvice(dodges)).toMatch(words);
  });

  /** Creeps forwards, and answers the nth shot with a throttle for as long as it flies. */
  function answering(throttleFor) {
    let [shots, until] = [0, 0];
    return ({ tick, events }) => {
      if (events.some(({ kind }) => kind === "launch")) [shots, until] = [shots + 1, tick + 150];
      return { throttle: tick < until ? throttleFor(shots) : 0.15 };
    };
  }

  test("turning back at each shot is a negative factor", async () => {
    const dodges = await under(
      "direct",
      answering(() => -1),
    );
    expect(dodges.usual.factor).toBeLessThan(-0.3);
    expect(dodgeAdvice(dodges)).toMatch(/double back/);
  });

  test("three answers in turn are no habit, and the hits are where the gun aimed", async () => {
    const dodges = await under(
      "direct",
      answering((shot) => [-1, 0, 1][shot % 3]),
    );
    expect(dodgeAdvice(dodges)).toMatch(/hard to guess: the 11 shells/);
    expect(dodges.bins[5].hits).toBeGreaterThan(1);
    expect(sum(dodges.bins, "hits")).toBe(dodges.bins[5].hits);
  });

  test("shells too fast to dodge make no pattern", async () => {
    const tanks = [you({ invulnerable: true }), gun({ speed: 300, reload: 1 })];
    expect((await debrief(tanks, parked, { duration: 10 })).dodges).toBeUndefined();
  });
});

/** Fires at the second tank, which drives along +x at 8 m/s, with this fraction of the right lead. */
const leading =
  (fraction) =>
  ({ tanks, player }) => ({
    aim: { x: tanks[TANK_STRIDE] + fraction * 8 * (player.sight.shot?.time ?? 2), z: tanks[TANK_STRIDE + 2] },
    fire: true,
  });

test.each([
  [0.5, "too-little", -8],
  [1, "right", 0],
  [1.5, "too-much", 8],
])("%d of the right lead is %s", async (fraction, verdict, metres) => {
  const target = { ...crossing([-60, 80], 8, 90), invulnerable: false, health: 1e4 };
  const { lead } = await debrief([you({ heading: 0 }), target], leading(fraction), { duration: 14 });
  expect(lead.verdict).toEqual(verdict);
  expect(Math.abs(lead.usual - metres)).toBeLessThan(2);
});

describe("a defeat is explained", () => {
  const frail = (more) => you({ health: 1, ...more });
  const late = (gunner, position) => ({ ...gun({ reaction: 3, predictor: "linear", ...gunner }, position) });
  const tower = { obstacles: [{ center: [0, 7, 9], size: [4, 14, 4], look: "tower", health: 10 }] };
  const wall = (z) => ({ obstacles: [{ center: [0, 4, z], size: [60, 8, 2] }] });
  const fireAt = (x, z) => () => ({ aim: { x, z }, fire: true });
  const rammer = {
    team: "red",
    position: [0, 40],
    heading: 180,
    driver: { kind: "patrol", waypoints: [[0, -90]], speed: 12 },
  };
  const escort = { mission: { goal: "escort" } };
  const ward = (more) => carrier("blue", [0, 40], [400, 40], { health: 30, ...more });
  const runner = (more) => carrier("red", [-60, 80], [60, 80], { health: 1e4, ...more });
  const far = () => gun(undefined, [-400, -400]);

  test.each([
    [
      "a cannon, parked",
      [frail(), late({ weapon: "cannon" })],
      parked,
      {},
      /^LINEAR expected you to stay.*stood still.* Keep moving/,
    ],
    ["a cannon, driving", [frail(), late({ weapon: "cannon" })], straight, {}, /drove straight on. Turn or brake/],
    [
      "a cannon, circling",
      [frail(), late({ weapon: "cannon", predictor: "turn" })],
      circling(0.7),
      {},
      /circling right.*swing left/,
    ],
    ["a mortar, parked", [frail(), late({ weapon: "mortar" })], parked, {}, /Move as soon as a red ring/],
    ["a mortar, driving", [frail(), late({ weapon: "mortar" })], straight, {}, /Steer well clear/],
    [
      "an autocannon, parked",
      [frail(), late({ weapon: "autocannon" }, [0, 50])],
      parked,
      {},
      /At 4\d m.*Move further off/,
    ],
    [
      "an autocannon, driving",
      [frail(), late({ weapon: "autocannon" }, [0, 50])],
      straight,
      {},
      /close range.*too fast to dodge/,
    ],
    ["a missile, parked", [frail(), late({ weapon: "missile" })], parked, {}, /missile after you.*Keep moving/],
    ["a missile, driving", [frail(), late({ weapon: "missile" })], straight, {}, /Turn hard then/],
    ["a ram", [frail(), rammer], parked, {}, /Carrier rammed you. Move out of the way/],
    ["your own ram", [frail({ heading: 0 }), gun(undefined, [0, 40])], () => ({ throttle: 1 }), {}, /You rammed/],
    [
      "your own burst",
      [frail({ heading: 0 }), far()],
      fireAt(0, 60),
      { world: wall(6) },
      /your own cannon.*reaches 3 m/,
    ],
    [
      "a tower",
      [frail(), late({ weapon: "cannon", breach: true, damage: 50 })],
      parked,
      { world: tower },
      /crushed by falling cover, which LINEAR brought down.*Move out/,
    ],
    [
      "a shell meant for another",
      [frail({ position: [0, 0] }), { team: "green", position: [5, 6], health: 1e4 }, late({ weapon: "mortar" })],
      parked,
      {},
      /firing at something else.*Move out of the line/,
    ],
    [
      "a convoy, from afar",
      [you({ position: [0, -200] }), ward(), cannon("linear")],
      parked,
      escort,
      /^LINEAR did most.*2\d\d m away/,
    ],
    ["a convoy, not firing", [you({ position: [0, -20] }), ward(), cannon("linear")], parked, escort, /never fired/],
    [
      "a convoy, firing wide",
      [you({ position: [0, -20] }), ward(), cannon("linear")],
      fireAt(0, -120),
      escort,
      /aimed 0 of \d+ shots at its/,
    ],
    [
      "a convoy, by your hand",
      [you({ heading: 0 }), ward({ position: [-20, 40] }), far()],
      leading(1),
      escort,
      /yourself/,
    ],
    [
      "an escape, not firing",
      [you(), runner()],
      parked,
      {},
      /^1 tank reached the end of the road, unhurt. You never fired/,
    ],
    ["an escape, led too little", [you(), runner()], leading(0.3), {}, /lead too little/],
    [
      "an escape, firing at another",
      [you(), runner(), gun(undefined, [0, -70])],
      fireAt(0, -70),
      {},
      /aimed 0 of.*Stop it first/,
    ],
    ["an escape, well aimed", [you(), runner()], leading(1), {}, /road\. Start sooner/],
    ["time, not firing", [you(), gun()], parked, { duration: 3 }, /^1 enemy was still left. You never fired/],
    [
      "time, firing at a wall",
      [you(), gun()],
      fireAt(0, 90),
      { duration: 8, world: wall(30) },
      /Cover or the ground stopped/,
    ],
    ["time, hitting", [you(), gun()], fireAt(0, 90), { duration: 10 }, /Your aim was good/],
  ])("%s", async (_, tanks, player, more, words) => {
    const { defeat } = await debrief(tanks, player, more);
    expect(`${defeat.cause} ${defeat.advice}`).toMatch(words);
    if (player === parked) expect(defeat.advice).not.toMatch(/\b(turn|steer|swing|swerve|brake)\b/i);
  });

  test("but a win is not", async () => {
    expect(await debrief([you(), { ...gun(), health: 1 }], fireAt(0, 90))).toMatchObject({
      outcome: "won",
      defeat: undefined,
    });
  });
});

describe("the study of earlier driving", () => {
  const driven = async (player, duration = 30) => debrief([you(), gun(undefined, [400, 400])], player, { duration });

  test("finds the habit, and tells whether a later go broke it", async () => {
    const [left, weave, still] = [await driven(circling(-0.6), 50), await driven(weaving), await driven(parked, 11)];
    const finding = findHabit([left, weave, still].map(({ frames }) => stretchOf(frames)));
    expect([finding.kind, finding.fraction]).toEqual(["circle-left", expect.closeTo(0.55, 1)]);
    for (const path of finding.examples) {
      expect(path.at(-1).right).toBeLessThan(-3);
      expect(path.at(-1).ahead).toBeGreaterThan(3);
    }
    expect([left, weave].map(({ drive }) => compareWith(finding, drive).verdict)).toEqual(["kept", "broken"]);
    expect(findHabit([])).toBeUndefined();
    expect(stretchOf((await driven(parked, 3)).frames)).toBeUndefined();
  });

  test("fits any number of missions in a past, with a jump between them, and makes a learner hit sooner", async () => {
    const stretch = stretchOf((await driven(weaving, 40)).frames);
    const still = Array(200).fill([0, 0, 0]);
    const jumps = (past) =>
      past.slice(1).filter(([x, z], before) => Math.hypot(x - past[before][0], z - past[before][1]) > 6);
    const full = pastOf(chooseStretches(Array(16).fill(still)));
    expect([full.length, jumps(full).length]).toEqual([900, 5]);
    const hits = async (past) => {
      const tanks = [
        you({ invulnerable: true, position: [-40, 0], player: { past } }),
        cannon("learned", { reload: 0.5 }),
      ];
      const { frames, predictors } = await debrief(tanks, weaving, { duration: 9 });
      return { real: frames.tally.hits, debriefed: predictors.hits.learned };
    };
    const [studied, fresh] = [await hits(pastOf(chooseStretches([stretch]))), await hits(undefined)];
    expect(studied.real).toBeGreaterThan(fresh.real + 1);
    expect(studied.debriefed).toBeGreaterThan(fresh.debriefed + 1);
  });
});
