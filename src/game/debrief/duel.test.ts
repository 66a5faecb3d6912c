// @module-tag slow
import { describe, expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { TANK_STRIDE, TankField } from "../../protocol/frame.ts";
import { DUEL, duellist, record } from "../../replay/testing/record.ts";
import { duelDebriefOf } from "./duel.ts";
import { factsOf } from "./facts.ts";
import { debriefFor, duelResult, tankLabel } from "./naming.ts";

const player = (team, position, more = {}) => ({ team, position, heading: 90, health: 1e4, player: {}, ...more });
const arena = (tanks, rounds = 1) => ({ duration: 600, mission: { goal: "duel", rounds }, tanks });
const PAIR = arena([player("blue", [0, -45]), player("red", [0, 45])]);
const spotOf = ({ tanks }, tank) => ({
  x: tanks[tank * TANK_STRIDE + TankField.position],
  z: tanks[tank * TANK_STRIDE + TankField.position + 2],
});

const circling = () => ({ throttle: 0.8, steer: -0.6 });
function jinking(seed) {
  const random = createRandom(seed, "jinks");
  let [until, given] = [0, {}];
  return ({ tick }) => {
    if (tick >= until) {
      given = { throttle: random.between() < 0.6 ? 1 : -1, steer: random.between(-1, 1) };
      until = tick + random.between(40, 100);
    }
    return given;
  };
}

/** Fires at where the target will be if it keeps `lead` of its speed and `curve` of its turn, off by `slip` metres. */
function gunner(own, target, { lead, curve, slip = 0 }) {
  const random = createRandom(own, "slips");
  const seen = [];
  let error = 0;
  return (frame) => {
    const [gun, now] = [spotOf(frame, own), spotOf(frame, target)];
    seen.push(now);
    if (seen.length < 13) return {};
    if (frame.tick % 100 === 0) error = slip * random.normal();
    const [before, earlier] = [seen.at(-7), seen.at(-13)];
    const course = Math.atan2(now.x - before.x, now.z - before.z);
    const turned = course - Math.atan2(before.x - earlier.x, before.z - earlier.z);
    const [step, turn] = [lead * Math.hypot(now.x - before.x, now.z - before.z), curve * Math.asin(Math.sin(turned))];
    const aim = { ...now };
    for (let steps = 1; steps < Math.hypot(aim.x - gun.x, aim.z - gun.z) / 4.3; steps++) {
      aim.x += step * Math.sin(course + steps * turn);
      aim.z += step * Math.cos(course + steps * turn);
    }
    return { aim: { x: aim.x + error, z: aim.z }, fire: true };
  };
}
const [DIRECT, LINEAR, TURN] = [
  { lead: 0, curve: 0 },
  { lead: 1, curve: 0 },
  { lead: 1, curve: 1 },
];

/** Each seat does all that its scripts say. */
async function play(scenario, scripts, seconds = 60, seat = 0) {
  const command = (frame, seat) => Object.assign({}, ...scripts[seat].map((script) => script(frame)));
  return (await record(scenario, command, seconds, seat)).frames;
}
const predictability = ({ predictors: { hits, shots } }) => Math.max(...Object.values<number>(hits)) / shots;

describe("whose aim a player's is like", () => {
  test.each([
    ["direct", DIRECT],
    ["linear", LINEAR],
    ["turn", TURN],
  ])("%s is found, though the hand slips", async (style, manner) => {
    const [{ aim }] = duelDebriefOf(await play(PAIR, [[gunner(0, 1, { ...manner, slip: 2 })], [circling]]));
    expect(aim.like).toEqual([style]);
    expect(aim.telling).toBeGreaterThan(20);
  });

  test("nothing is said of a wild aim, a target that only stood, or a few shots", async () => {
    const aimOf = async (manner, driving, seconds) =>
      duelDebriefOf(await play(PAIR, [[gunner(0, 1, manner)], driving], seconds))[0].aim;
    const wild = await aimOf({ lead: 0.5, curve: 0, slip: 16 }, [circling], 60);
    expect(wild.like).toEqual([]);
    expect(wild.telling).toBeGreaterThan(20);
    const parked = await aimOf(DIRECT, [], 30);
    expect(parked.like).toEqual([]);
    expect(parked.shots).toBeGreaterThan(10);
    expect((await aimOf(DIRECT, [circling], 12)).like).toEqual([]);
  });

  test("a target that drives straight cannot tell linear from turn", async () => {
    const scenario = arena([player("blue", [0, -45]), player("red", [-80, 45])]);
    const [{ aim }] = duelDebriefOf(await play(scenario, [[gunner(0, 1, LINEAR)], [() => ({ throttle: 0.4 })]], 32));
    expect(aim.like).toEqual(["linear", "turn"]);
  });
});

test("a circler is more predictable than a jinker, the circling is named, and both seats are told the same", async () => {
  const [first, second] = [0, 1].map((seat) =>
    play(
      PAIR,
      [
        [jinking(1), gunner(0, 1, TURN)],
        [circling, gunner(1, 0, TURN)],
      ],
      60,
      seat,
    ),
  );
  const [jinker, circler] = duelDebriefOf(await first);
  expect(predictability(circler)).toBeGreaterThan(0.8);
  expect(predictability(jinker)).toBeLessThan(0.6);
  expect(circler).toMatchObject({ predictors: { isReal: true }, habit: { kind: "circle-left" }, exploit: { by: 0 } });
  expect(circler.exploit.hits).toBeGreaterThan(circler.exploit.shots / 2);
  expect(duelDebriefOf(await second)).toEqual([jinker, circler]);
});

const longestStep = (drives) =>
  Math.max(
    ...drives.flatMap(({ poses }) =>
      poses.slice(1).map(({ x, z }, last) => Math.hypot(x - poses[last].x, z - poses[last].z)),
    ),
  );

test("leaps between rounds, and time as a wreck, are not driving", async () => {
  const tanks = [
    player("blue", [0, -45]),
    player("red", [0, 45], { health: 60 }),
    player("green", [70, 0], { health: 200 }),
  ];
  const [atRed, atGreen] = [gunner(0, 1, TURN), gunner(0, 2, DIRECT)];
  const hunter = (frame) => [atRed(frame), atGreen(frame)][frame.mission.enemiesLeft === 2 ? 0 : 1];
  const frames = await play(arena(tanks, 3), [[hunter], [circling], []], 200);
  const [, red, green] = duelDebriefOf(frames);
  expect(duelResult(frames)).toBe("You won 3–0–0");
  expect([red.drives.length, green.drives.length]).toEqual([3, 3]);
  expect(longestStep(red.drives)).toBeLessThan(2);
  expect(red.drives[0].poses.length).toBeLessThan(green.drives[0].poses.length - 50);
  expect([red.habit.kind, green.habit.kind]).toEqual(["circle-left", "parked"]);
});

test("a stand-in's driving and shots are not the player's, but shots at it still show the other's aim", async () => {
  const leaving = ({ tick }) => ({ autopilot: tick > 720 });
  const [stayer, leaver] = duelDebriefOf(await play(PAIR, [[gunner(0, 1, DIRECT)], [leaving]]));
  expect(leaver).toMatchObject({ isBot: false, habit: { kind: "parked" }, aim: { shots: 0 } });
  expect(predictability(leaver)).toBe(1);
  expect(stayer.aim.like).toEqual(["direct"]);
});

test("a seat that a bot played is debriefed as a bot, and a duel's result names the winner", async () => {
  const { frames } = await record(DUEL, duellist);
  expect(duelDebriefOf(frames).map(({ isBot }) => isBot)).toEqual([false, true]);
  expect(duelResult(frames)).toMatch(/^<b>Bo<\/b> won 2–[01]$/);
  const stopped = (await record(DUEL, duellist, 1, 1)).frames;
  expect([duelResult(stopped), tankLabel(stopped.scene, 0, true)]).toEqual(["Level at 0–0 when it stopped", "Ada"]);
  expect(duelDebriefOf(stopped)).toMatchObject([{ predictors: undefined }, { aim: { shots: 0, like: [] } }]);
});

test("in co-op, a player who returned is told of the last knockout, and the leap is not driving", async () => {
  const killer = (wave, weapon, ammo) => ({
    team: "red",
    position: [0, 80],
    wave,
    health: 30,
    gunner: { weapon, predictor: "turn", damage: 900, ammo },
  });
  const tanks = [
    player("blue", [0, 10], { health: 100 }),
    player("blue", [30, -30], { health: 100, player: { name: "Bo" } }),
    { ...killer(1, "cannon", 1), gunner: { ...killer(1, "cannon", 1).gunner, readyAfter: 4 } },
    { ...killer(2, "mortar", 9), position: [-20, 70] },
  ];
  const driver = ({ mission }) => (mission.wave === 1 ? { throttle: 0.4 } : {});
  const avenger = ({ tick, mission }) => ({ aim: { x: 0, z: 80 }, fire: tick > 600 && mission.wave === 1 });
  const frames = await play({ duration: 90, mission: {}, tanks }, [[driver], [avenger]], 90);
  const { drives, defeat } = debriefFor(frames);
  expect(drives).toHaveLength(2);
  expect(longestStep(drives)).toBeLessThan(2);
  expect(defeat.cause).toBe("TURN mortar expected you to stay where you were, and you stood still.");
  expect(factsOf(frames)).toMatchObject({ "Knocked out": "2 times", Destroyed: "0 by you, 1 by others" });
});
