import { expect, test } from "vitest";
import { describeScene } from "../frames.ts";
import { play } from "../testing/play.ts";

test.each([
  [[30, 130], "escaped", 1],
  [[0, 0], "time-up", 0],
])("an enemy on a circle, with its exit at %j, ends a mission as %s", async (exit, outcome, escaped) => {
  const lorry = { team: "red", position: [0, 100], exit, driver: { kind: "circle", radius: 30, speed: 10 } };
  const { sim } = await play({
    duration: 8,
    mission: {},
    tanks: [{ team: "blue", position: [0, 0], player: {} }, lorry],
  });
  expect(sim.state.mission).toMatchObject({ outcome, escaped });
  const [x, z] = describeScene(sim).tanks[1].route.at(-1);
  const gap = expect(Math.hypot(x - exit[0], z - exit[1]));
  (escaped ? gap : gap.not).toBeLessThanOrEqual(6);
});
