import { expect, test } from "vitest";
import { readRecording } from "../../recording/read.ts";
import { evaluate } from "./evaluate.ts";
import { fireAtMovers } from "./firing.ts";
import { describeAdvice } from "./format.ts";
import { inspectShot } from "./inspect.ts";
import { DEFAULT_SETUP } from "./settings.ts";

const rows = Array.from({ length: 100 }, (_, step) => [step / 5, 2 * step, 0, 14 * Math.sin(step / 6)]);
const recording = readRecording(["t,x,y,z", ...rows].join("\n"), "f.csv", { up: "y", unit: "m" });

test("a search for a hit rate recommends nothing unless it has ended", async () => {
  const entrants = [{ name: "linear", predictor: "linear" }];
  const question = { recordings: [recording], setup: DEFAULT_SETUP, entrants, speeds: [40, 400], hitRate: 0.6 };
  const stoppedAfter = async (trials) =>
    (await evaluate(question, async (trial) => (trials-- > 0 ? fireAtMovers(trial) : undefined))).report;
  expect(describeAdvice(await stoppedAfter(Infinity)).join()).toContain("Recommended");
  for (const trials of [2, 3]) {
    const report = await stoppedAfter(trials);
    expect(report).toMatchObject({ partial: true, recommendation: null, search: undefined, results: [{}, {}] });
    expect(describeAdvice(report).join()).not.toMatch(/m\/s/);
  }
});

test("another shot is never shown in place of the one that was listed", async () => {
  const trial = { queues: [recording], setup: DEFAULT_SETUP, predictor: "linear", speed: 50 };
  const [shots] = await fireAtMovers(trial);
  const listed = { time: shots.time[12], miss: shots.miss[12] };
  expect(await inspectShot(trial, listed, "f.csv")).toMatchObject(listed);
  expect(await inspectShot(trial, { ...listed, miss: listed.miss + 1 }, "f.csv")).toBeUndefined();
});
