// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCsv } from "../../io/csv.ts";
import { readRecording } from "../../recording/read.ts";
import { damagedLog } from "../../recording/testing/damaged-logs.ts";
import { evaluate } from "./evaluate.ts";
import { fireAtMovers } from "./firing.ts";
import { describeAdvice, describeLayout, describeMotion, describeSetup, evaluationRows } from "./format.ts";
import { DEFAULT_SETUP } from "./settings.ts";

const OPTIONS = [
  {},
  {},
  { unit: "m", up: "y" },
  { maxGap: 1e9, unit: 1e9, flat: true },
  { timeUnit: "days", unit: "mm" },
  { fps: 1e4, unit: "m" },
];

test("no NaN or infinity reaches a report, however a log is damaged", async () => {
  let judged = 0;
  const predictors = fc.constantFrom("linear", "turn", "auto");
  await fc.assert(
    fc.asyncProperty(damagedLog, fc.constantFrom(...OPTIONS), predictors, async ({ text }, options, predictor) => {
      const recordings = [];
      try {
        recordings.push(readRecording(text, "f", options));
      } catch (error) {
        expect(error.name, error.stack).toBe("InputError");
        return;
      }
      const question = { recordings, setup: DEFAULT_SETUP, speeds: [80], entrants: [{ name: predictor, predictor }] };
      const { report } = await evaluate(question, (trial) => fireAtMovers(trial));
      const [reading] = report.recordings;
      // A note may quote a cell.
      const words = [describeLayout(reading), describeMotion([reading]), describeSetup(report), describeAdvice(report)];
      const all = JSON.stringify(
        [
          { ...report, recordings: [{ ...reading, notes: reading.notes.map((note) => note.replace(/".*"/, "")) }] },
          words,
        ],
        (_, value) => (typeof value === "number" ? String(value) : value),
      );
      expect(all + toCsv(evaluationRows(report))).not.toMatch(/NaN|Infinity|∞|undefined/);
      judged += Math.sign(report.results[0].shots);
    }),
    { seed: 2, numRuns: 80 },
  );
  expect(judged).toBeGreaterThan(30);
});
