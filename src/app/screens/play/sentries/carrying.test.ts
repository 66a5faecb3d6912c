import { expect, test } from "vitest";
import { Deployment } from "../../../../game/sentries/deployment.ts";
import { scenarioSchema } from "../../../../scenario/schema.ts";
import { Carrying } from "./use-carrying.ts";

const sentry = (x) => ({ team: "blue", position: [x, 0], sentry: true, gunner: {} });

test.each([
  ["starting", (carrying) => carrying.finish(), [20, 50]],
  ["choosing a predictor", (carrying) => carrying.select(0), [20, 50]],
  ["picking up another", (carrying) => carrying.carry([40, 0], 1), [20, 50]],
  ["Escape", (carrying) => carrying.cancel(), [20, 0]],
])("after %s, a sentry that was being carried stands where it should", (_, act, position) => {
  const scenario = scenarioSchema.parse({ version: 1, tanks: [sentry(20), sentry(40)] });
  const carrying = new Carrying(Deployment.of(scenario));
  carrying.carry([39, 0], 0);
  expect([carrying.finish(), carrying.fault]).toEqual([false, "Another tank needs that room"]);
  carrying.carry([20, 50]);
  act(carrying);
  expect(Deployment.of(scenario).placements[0].position).toEqual(position);
});
