import { expect, test } from "vitest";
import * as z from "zod";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { changedSince, fingerprint, MOST_RESULTS, ResultLog } from "./result-log.ts";

const visit = (storage) => new ResultLog({ name: "test", what: "tests", data: z.string() }, () => storage);
const run = (log, data) => log.keep(log.begin("a scene", {}, data));
const kept = (storage) => visit(storage).results.map(({ data }) => data);

test("a result outlasts a reload and later runs, and a run with nothing to show pushes none out", () => {
  const storage = memoryStorage();
  const log = visit(storage);
  for (let index = 0; index <= MOST_RESULTS; index++) run(log, `run ${index}`);
  for (let index = 0; index <= MOST_RESULTS; index++) log.begin("a scene", {}, "cancelled at once");
  expect([kept(storage).length, kept(storage).at(-1), visit(storage).shown.data]).toEqual([
    MOST_RESULTS,
    "run 1",
    "run 10",
  ]);
});

test("two tabs keep each other's results", () => {
  const storage = memoryStorage();
  const [first, second] = [visit(storage), visit(storage)];
  first.keep({ ...first.begin("a scene", {}, "first"), at: 1 });
  run(second, "second");
  expect(kept(storage)).toEqual(["second", "first"]);
});

test("a result too large to store stays on show, with a warning, and costs no other", () => {
  const storage = memoryStorage();
  const log = visit(storage);
  run(log, "small");
  run(log, "x".repeat(500_000));
  expect([log.results.length, kept(storage), log.store.notice]).toEqual([
    2,
    ["small"],
    expect.stringContaining("too large"),
  ]);
});

test("a result says which of its own inputs have changed", () => {
  const inputs = { "the scene": fingerprint({ seed: 1 }), "the settings": fingerprint("a") };
  const now = { "the scene": fingerprint({ seed: 2 }), "the settings": fingerprint("a"), "your driver": "unused" };
  expect(changedSince({ inputs }, now)).toEqual(["the scene"]);
});
