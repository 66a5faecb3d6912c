import { expect, test } from "vitest";
import { missionWarnings } from "../../runner/mission-warnings.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { play } from "../../sim/testing/play.ts";
import { endlessScenario } from "../endless/endless.ts";
import { MISSIONS } from "./campaign.ts";
import { rulesOf, storyOf } from "./goal.ts";

const you = { team: "blue", position: [0, 0], player: {} };
const red = (more = {}) => ({ team: "red", position: [0, 60], health: 1, ...more });
const convoy = (team) => ({ team, position: [20, 20], driver: { kind: "convoy", waypoints: [[120, 20]], speed: 10 } });
const missionOf = (mission, tanks, more = {}) =>
  scenarioSchema.parse({ version: 1, duration: 90, mission, tanks: [you, ...tanks], ...more });

test.each([
  [{}, [red()], "Destroy every enemy, within 1:30."],
  [
    { goal: "survive" },
    [convoy("red")],
    "Destroy wave after wave for a score, within 1:30. It is lost if an enemy carrier gets through.",
  ],
  [
    { goal: "escort", escapes: 2 },
    [convoy("blue"), red({ exit: [0, 100] })],
    "See a carrier of yours to the end of its road, within 1:30. It is lost if 3 enemy carriers get through.",
  ],
])("the rules of %j are all stated", (mission, tanks, rules) => {
  expect(rulesOf(missionOf(mission, tanks))).toBe(rules);
});

test("a description that only repeats the plainest goal is left out", () => {
  const story = (description) => storyOf(missionOf({ goal: "survive" }, [red()], { description }));
  expect([story("Destroy every enemy."), story("Hold the bridge.")]).toEqual(["", "Hold the bridge."]);
});

// The ally destroys whatever enters at [0, 60].
const ally = { team: "blue", position: [0, 30], gunner: { speed: 200, maxRange: 32 } };

test.each([
  [{}, [red({ invulnerable: true, position: [0, 66] }), red({ wave: 2 })], "time-up", /cannot be won: .* cannot enter/],
  [{}, [red({ invulnerable: true, position: [0, 80] }), red({ wave: 2 })], "won", /^[^:]* is invulnerable[^:]*$/],
  [{}, [red({ delay: 9 })], "time-up", /cannot be won: .* after the time limit/],
  [{}, [], "won", /won at once/],
  [{ goal: "escort" }, [convoy("blue")], "time-up", /cannot be won: its convoy needs 10 s/],
  [{}, [red()], "won", /^$/],
])("a mission's warning says how it will go: %#", async (mission, tanks, outcome, words) => {
  const scenario = missionOf(mission, [ally, ...tanks], { duration: 8 });
  expect([...missionWarnings(scenario)].map(({ message }) => message).join(". ")).toMatch(words);
  expect((await play(scenario)).sim.state.mission.outcome).toBe(outcome);
});

test("no mission of the game has a warning", () => {
  const scenarios = [...MISSIONS.map((mission) => mission.scenario()), endlessScenario(1)];
  expect(scenarios.flatMap((scenario) => [...missionWarnings(scenario)])).toEqual([]);
});
