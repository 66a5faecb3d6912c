import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BENCHES, COMPARISONS, DRIVES, RANGES, SWEEPS } from "../jobs/result-formats.ts";
import { ResultLog } from "../jobs/result-log.ts";
import { BENCH_SETTINGS } from "../screens/bench/settings-format.ts";
import { scriptOf } from "../screens/sandbox/compare/drives.ts";
import { Store } from "../storage/store.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { storedScene, WORK } from "../storage/work-format.ts";
import { Work } from "../work/work.ts";

const fixture = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** It holds what is stored under each key. */
const results = JSON.parse(fixture("results-1.json"));
const stored = memoryStorage(
  Object.fromEntries(Object.entries(results).map(([key, value]) => [key, JSON.stringify(value)])),
);

test("sandbox work of version 2 opens whole", () => {
  const text = fixture("sandbox-2.json");
  const work = new Work(new Store(WORK, () => memoryStorage({ "deflection.sandbox": text })));
  expect(work.store.save).toMatchObject({ ...JSON.parse(text), version: WORK.version });
  expect([work.scenario.name, storedScene(work.earlier[0]).name, work.modules.driver.text]).toEqual([
    "My scene",
    "My mission",
    "let a: number;",
  ]);
});

test("bench settings of version 1 open whole", () => {
  const text = fixture("bench-1.json");
  expect(new Store(BENCH_SETTINGS, () => memoryStorage({ "deflection.bench": text })).save).toMatchObject(
    JSON.parse(text),
  );
});

test.each([COMPARISONS, SWEEPS, RANGES, DRIVES, BENCHES])("$what of version 1 open whole", (format) => {
  expect(new ResultLog(format, () => stored).results).toEqual(results[`deflection.results.${format.name}`].results);
});

test("a drive of version 1 still gives its headings and speeds", () => {
  const [drive] = new ResultLog(DRIVES, () => stored).results;
  const { controls } = scriptOf(drive);
  // It was driven straight ahead at full throttle, for under two seconds.
  expect([controls.length, controls.at(-2), Math.round(controls.at(-1))]).toEqual([2 * drive.data.ticks, 0, 12]);
});
