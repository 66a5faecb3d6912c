import { expect, test } from "vitest";
import { InputError } from "../../io/error.ts";
import { readHostedScenario } from "./hosted.ts";

const PLAYER = { team: "blue", position: [0, 0], player: {} };
const mission = (enemy, rest = { mission: {} }) =>
  JSON.stringify({ version: 2, ...rest, tanks: [PLAYER, { team: "red", position: [0, 50], ...enemy }] });

test("a plain mission can be hosted", () => {
  expect(readHostedScenario(mission({ gunner: {} })).tanks).toHaveLength(2);
});

test.each([
  ['it has no "mission"', mission({}, {})],
  ["custom predictor", mission({ gunner: { predictor: "custom" } })],
  ["custom driver", mission({ driver: { kind: "custom" } })],
  ["more than 200,000 characters", mission({}).padEnd(200_001)],
  ["mine.json: this is not a scenario", "<html>"],
])("it refuses with: %s", (message, text) => {
  expect(() => readHostedScenario(text, "mine.json")).toThrow(InputError);
  expect(() => readHostedScenario(text, "mine.json")).toThrow(message);
});
