import { expect, test } from "vitest";
import * as z from "zod";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { changedSince, fingerprint, ResultLog } from "./result-log.ts";

const visit = (storage) => new ResultLog({ name: "test", what: "tests", data: z.string() }, () => storage);
const run = (log, data) => log.keep(log.begin("a scene", {}, data));
const kept = (storage) => visit(storage).results.map(({ data }) => data);

test("results of any number and size outlast a reload, and a run with nothing to show is not one", () => {
  const storage = memoryStorage();
  const log = visit(storage);
  const all = Array.from({ length: 15 }, (_, index) => `run ${index}`.padEnd(index === 3 ? 500_000 : 0));
  for (const data of all) run(log, data);
  log.begin("a scene", {}, "cancelled at once");
  expect([kept(storage), visit(storage).shown.data]).toEqual([all.toReversed(), "run 14"]);
});

test("two tabs keep each other's results", () => {
  const storage = memoryStorage();
  const [first, second] = [visit(storage), visit(storage)];
  first.keep({ ...first.begin("a scene", {}, "first"), at: 1 });
  run(second, "second");
  expect(kept(storage)).toEqual(["second", "first"]);
});

test("a deletion takes only its own result, from an earlier release's list too", () => {
  const old = [2, 1].map((at) => ({ at, ranOn: "", inputs: {}, isWhole: true, faults: [], data: `old ${at}` }));
  const storage = memoryStorage({ "deflection.results.test": JSON.stringify({ version: 1, results: old }) });
  const log = visit(storage);
  run(log, "new");
  log.remove(log.results[1]);
  expect(kept(storage)).toEqual(["new", "old 1"]);
  log.remove(log.shown);
  expect([kept(storage), log.shown.data]).toEqual([["old 1"], "old 1"]);
});

test("a result says which of its own inputs have changed", () => {
  const inputs = { "the scene": fingerprint({ seed: 1 }), "the settings": fingerprint("a") };
  const now = { "the scene": fingerprint({ seed: 2 }), "the settings": fingerprint("a"), "your driver": "unused" };
  expect(changedSince({ inputs }, now)).toEqual(["the scene"]);
});
