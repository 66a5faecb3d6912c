import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SWEEPS } from "../jobs/result-formats.ts";
import { ResultLog } from "../jobs/result-log.ts";
import { EVALUATE_SETTINGS, settingsOfReport } from "../screens/sandbox/evaluate/settings-format.ts";
import { Store } from "../storage/store.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { openWork } from "../work/work.ts";

const fixture = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
const holding = (values) =>
  memoryStorage(Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)])));

test("the work database of version 1, with sandbox work of version 3, opens whole", () => {
  const values = fixture("work-database-1.json");
  const [sandbox, sweep] = Object.values(values);
  const work = openWork(holding(values));
  expect(work.store.save).toMatchObject(sandbox);
  expect(work).toMatchObject({ plain: { duration: 45 }, modules: { predictor: { isHeld: true } } });
  expect(new ResultLog(SWEEPS, () => holding(values)).results).toEqual(sweep.results);
});

test("Evaluate's settings of version 1 open whole", () => {
  const settings = fixture("evaluate-1.json");
  expect(new Store(EVALUATE_SETTINGS, () => holding({ "deflection.evaluate": settings })).save).toEqual(settings);
});

test("an evaluation of version 1 gives back the settings that it was run with", () => {
  const { report } = fixture("evaluations-1.json").results[0].data;
  const { setup, speeds, predictors, hitRate } = settingsOfReport(report);
  expect(report).toMatchObject(setup);
  expect([speeds.length * predictors.length, hitRate]).toEqual([report.results.length, 60]);
});
