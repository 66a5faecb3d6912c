import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeAdvice, evaluationRows } from "../../runner/evaluate/format.ts";
import { ResultLog } from "../jobs/result-log.ts";
import { EVALUATIONS } from "../screens/sandbox/evaluate/result-format.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";

test("evaluations stored in version 1 open whole, and give the released CSV columns", () => {
  const stored = readFileSync(new URL("evaluations-1.json", import.meta.url), "utf8");
  const { results } = new ResultLog(EVALUATIONS, () => memoryStorage({ "deflection.results.evaluations": stored }));
  expect(results).toEqual(JSON.parse(stored).results);
  const { report } = results[0].data;
  expect(describeAdvice(report)[0]).toMatch(/^For 60% hits with \w+, fire at [\d.]+ m\/s/);
  expect(Object.keys(evaluationRows(report)[0]).join()).toBe(
    "recording,movers,width,height,length,distance,reload,solver,gravity," +
      "predictor,speed,shots,hits,rate,rateLow,rateHigh,movingShots,movingHits,medianMiss,version",
  );
});
