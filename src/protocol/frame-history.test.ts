import { expect, test } from "vitest";
import { FrameHistory } from "./frame-history.ts";

function filled(count, mostFrames, keepFrom, contents = {}) {
  const frame = (tick) => ({
    tick,
    tanks: new Float32Array(11),
    shells: new Float32Array(),
    plans: [],
    events: [],
    ...contents,
  });
  const frameHistory = new FrameHistory(frame(0), mostFrames);
  for (let tick = 1; tick <= count; tick++) frameHistory.add([frame(tick)], Math.min(tick, keepFrom));
  return frameHistory.latest.tick - frameHistory.earliest.tick + 1;
}

test("a history is bounded by frames and by bytes, but never drops what is on show", () => {
  expect(filled(500, 100, Infinity)).toBe(100);
  expect(filled(500, 100, 200)).toBe(301);
  expect(filled(500, 7200, Infinity, { tanks: new Float32Array(250_000) })).toBe(95);
  const plans = Array(16).fill({ marks: Array(500), lines: [] });
  expect(filled(500, 7200, Infinity, { plans })).toBeLessThan(100);
});
