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

test("events are recalled newest first, and craters outlast their frames", () => {
  const rows = new Float32Array();
  const events = (tick) => [
    { kind: "crater", x: tick },
    { kind: "crash", x: tick },
  ];
  const frame = (tick) => ({ tick, tanks: rows, shells: rows, plans: [], events: events(tick) });
  const frameHistory = new FrameHistory(frame(1), 10);
  for (let tick = 2; tick <= 50; tick++) frameHistory.add([frame(tick)], tick);
  const recalled = (time, seconds) => {
    const seen = [];
    frameHistory.recall(time, seconds, ({ kind }, _, tick) => seen.push(`${kind} ${tick}`));
    return seen;
  };
  expect(recalled(45.5, 2 / 60)).toEqual(["crash 45", "crater 45", "crash 44", "crater 44"]);
  expect([recalled(40, Infinity).length, recalled(90, Infinity).length]).toEqual([0, 20]);
  expect([0, 41, 45.9, 90].map((time) => frameHistory.craterCount(time))).toEqual([41, 41, 45, 50]);
  expect(frameHistory.craters[0].x).toBe(1);
});
