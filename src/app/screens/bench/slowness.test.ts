import { expect, test } from "vitest";
import { Gauges } from "./gauges.ts";
import { causeOfSlowness } from "./slowness.ts";

test.each([
  ["slow ticks", [40, 40, 40], 0.02, "a tick takes 40.0 ms on average, and 60 Hz allows 16.7 ms"],
  ["a few very slow ticks", [2, 2, 116], 0.02, "Most ticks are within that, but a few are far over"],
  ["frames that are slower still", [20, 20, 20], 2, "a frame takes 2000.0 ms to draw"],
  ["neither alone", [9, 9, 9], 0.1, "each must wait for the other"],
  ["ticks that only just fit", [16.7, 16.7, 16.7], 0.02, "the ticks alone would keep up"],
  ["a worker that has fallen silent", [], 0.02, "the simulation has not answered"],
])("the cause is given for %s", (_, ticks, frameSeconds, cause) => {
  const gauges = new Gauges();
  gauges.addLaps(ticks.map((tick) => ({ tick, havok: 1 })));
  while (gauges.readings.length === 0) gauges.addFrame(frameSeconds, 1, 0);
  expect(causeOfSlowness(gauges)).toContain(cause);
});
