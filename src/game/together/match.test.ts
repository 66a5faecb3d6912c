import { describe, expect, test } from "vitest";
import { InputError } from "../../io/error.ts";
import { levelDistanceToSegment } from "../../math/box.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { describeScene } from "../../sim/frames.ts";
import { setUp } from "../../sim/testing/play.ts";
import { crowds, groundFault, placementFault, radiusOf } from "../sentries/placement.ts";
import { MISSIONS } from "../testing/campaign.ts";
import { ARENAS } from "./arenas.ts";
import { scenarioFor } from "./match.ts";

const matchScenario = (setup) => scenarioFor(setup, (id) => MISSIONS[id]);
const NAMES = ["Ada", "Bo", "Cy", "Di"];
const seatsOf = (teams) => teams.map((team, seat) => ({ name: NAMES[seat], team, isBot: false }));
const match = (game, count, seed = 1) => matchScenario({ game, seed, seats: seatsOf(Array(count).fill(0)) });
const coOp = (mission, count, seed?) => match({ mode: "co-op", mission, difficulty: "normal" }, count, seed);
const hosted = (written, count) =>
  match({ mode: "hosted", scenario: JSON.stringify({ version: 2, ...written }), difficulty: "hard" }, count);
const duel = (arena, teams, inTeams, seed = 1) =>
  matchScenario({ game: { mode: "duel", arena, rounds: 2, inTeams }, seed, seats: seatsOf(teams) });
const playersOf = ({ tanks }) => tanks.filter(({ player }) => player);
const player = (position, team = "blue") => ({ team, position, player: {} });

function expectClearStarts(scenario, count) {
  const players = playersOf(scenario);
  expect(players.map(({ player }) => player.name)).toEqual(NAMES.slice(0, count));
  for (const tank of players) {
    expect(groundFault(scenario.world, radiusOf(tank), tank.position)).toBe(null);
    expect(scenario.tanks.filter((other) => other !== tank && crowds(other, radiusOf(tank), tank.position))).toEqual(
      [],
    );
  }
}

describe("a duel", () => {
  test.each(ARENAS.map(({ id }) => id))("in %s starts everyone on clear ground, at a range to dodge at", (arena) => {
    for (const seed of [1, 2, 3, 4, 5, 6, 7, 8])
      for (const teams of ["01", "011", "010", "0110", "0001", "1011"].map((text) => [...text].map(Number)))
        for (const inTeams of [false, true]) {
          const scenario = duel(arena, teams, inTeams, seed);
          expectClearStarts(scenario, teams.length);
          for (const { team, position } of scenario.tanks)
            for (const foe of scenario.tanks.filter((other) => other.team !== team)) {
              const range = Math.hypot(foe.position[0] - position[0], foe.position[1] - position[1]);
              expect(range).toBeGreaterThan(60);
              expect(range).toBeLessThan(110);
            }
        }
  });

  test("names its teams for colours, and gives the outnumbered more health", () => {
    expect(duel("quarry", [0, 0, 0, 0], false).tanks.map(({ team }) => team)).toEqual([
      "blue",
      "red",
      "green",
      "yellow",
    ]);
    const { tanks } = duel("quarry", [1, 0, 1], true);
    expect(tanks.map(({ team }) => team)).toEqual(["red", "blue", "red"]);
    expect(tanks[1].health).toBeGreaterThan(tanks[0].health + tanks[2].health);
  });
});

describe("co-op", () => {
  test.each(["endless", ...Object.keys(MISSIONS)])("%s has room for two to four, out of its traffic", async (id) => {
    for (const count of [2, 3, 4]) expectClearStarts(coOp(id, count), count);
    const scenario = coOp(id, 4);
    if (id === "endless") return;
    const lanes = describeScene(await setUp(scenario)).tanks.filter(({ hauls, flying }) => hauls && !flying);
    for (const { position } of playersOf(scenario).slice(1))
      for (const { route } of lanes)
        for (const [from, to] of route.slice(1).entries())
          expect(levelDistanceToSegment(position[0], position[1], route[from], to)).toBeGreaterThan(6);
  });

  test("leaves the solo missions as they were, and gives the same scenario each time", () => {
    const before = JSON.stringify(MISSIONS);
    for (const id of Object.keys(MISSIONS)) expect(coOp(id, 3)).toEqual(coOp(id, 3));
    expect(JSON.stringify(MISSIONS)).toEqual(before);
    expect(coOp("endless", 1, 5)).toEqual(coOp("endless", 1, 5));
    expect(coOp("endless", 1, 5).world).not.toEqual(coOp("endless", 1, 6).world);
  });

  test.each([2, 3, 4])("gives each of %i as much to destroy, and as much fire, as one alone", (count) => {
    const totalOf = ({ tanks }, part) =>
      tanks.filter(({ team }) => team === "red").reduce((sum, tank) => sum + part(tank), 0);
    const [solo, scaled] = [MISSIONS.lane, coOp("lane", count)];
    for (const part of [({ health }) => health, ({ gunner }) => (gunner ? gunner.damage / gunner.reload : 0)])
      expect(totalOf(scaled, part)).toBeCloseTo(count * totalOf(solo, part));
    expect(totalOf(scaled, () => 1)).toBe(totalOf(solo, () => 1) + 2);
    expect(coOp("duel", count).tanks).toHaveLength(count + 1);
  });

  test("places the sentries where a player could have", () => {
    const scenario = coOp("sentries", 2);
    const sentries = [...scenario.tanks.entries()].filter(([, { sentry }]) => sentry);
    expect(sentries.map(([, { gunner }]) => gunner.predictor)).toEqual(["linear", "turn", "learned"]);
    for (const [tank, { position }] of sentries) expect(placementFault(scenario, tank, position)).toBe(null);
  });
});

describe("a hosted scenario", () => {
  const enemy = { team: "red", position: [0, 90], health: 900_000, gunner: { damage: 10 } };

  test("gets more players on the first's side of a wall, even in a corner of the map", () => {
    const obstacles = [{ center: [-88, 2, -70], size: [1, 4, 60] }];
    const world = { terrain: { size: 200 }, obstacles };
    const scenario = hosted({ world, mission: {}, tanks: [enemy, player([-94, -94])] }, 3);
    expectClearStarts(scenario, 3);
    expect(scenarioSchema.safeParse(scenario).success).toBe(true);
    expect(scenario.tanks[0].gunner.damage).toBe(14);
    for (const { position } of playersOf(scenario)) expect(position[0]).toBeLessThan(-88);
  });

  test("keeps its own seats, and is made harder only for those that are added", () => {
    const written = { mission: {}, tanks: [player([0, 0]), { ...enemy, health: 50 }, player([40, 0])] };
    expect(hosted(written, 2).tanks.map(({ health }) => health)).toEqual([100, 50, 100]);
    expect(hosted(written, 3).tanks.map(({ health }) => health)).toEqual([100, 75, 100, 100]);
    expectClearStarts(hosted({ mission: { goal: "duel" }, tanks: [player([0, 0]), player([0, 80], "red")] }, 2), 2);
  });

  const alone = { mission: {}, tanks: [player([0, 0])] };
  const two = { mission: { goal: "duel" }, tanks: [player([0, 0]), player([0, 80], "red")] };
  test.each([
    ['no arena "moon"', () => duel("moon", [0, 1], false)],
    ["needs two players", () => duel("quarry", [0], false)],
    ["someone on each team", () => duel("quarry", [1, 1], true)],
    ['no mission "daily"', () => coOp("daily", 2)],
    ["The hosted scenario:1:", () => match({ mode: "hosted", scenario: "{", difficulty: "easy" }, 2)],
    ['has no "mission"', () => hosted({ tanks: [player([0, 0])] }, 2)],
    [
      "runs no code",
      () => hosted({ ...alone, tanks: [...alone.tanks, { ...enemy, gunner: { predictor: "custom" } }] }, 2),
    ],
    ["runs no code", () => hosted({ ...alone, tanks: [...alone.tanks, { ...enemy, driver: { kind: "custom" } }] }, 2)],
    ["is for 2 players, and the room has 3", () => hosted(two, 3)],
    ["is for 2 players, and the room has 1", () => hosted(two, 1)],
    ["no clear ground", () => hosted({ ...alone, world: { terrain: { size: 20 } } }, 2)],
  ])("or any other setup that cannot be played is refused: %s", (message, make) => {
    expect(make).toThrow(InputError);
    expect(make).toThrow(message);
  });
});
