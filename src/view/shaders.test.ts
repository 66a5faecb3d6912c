import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

test("every smoothstep has its edges in rising order, without which GLSL leaves it undefined", () => {
  const calls = readdirSync(import.meta.dirname, { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .flatMap((file) => [
      ...readFileSync(join(import.meta.dirname, file), "utf8").matchAll(/smoothstep\((.*?), (.*?),/g),
    ]);
  expect(calls.length).toBeGreaterThan(5);
  expect(calls.filter(([, low, high]) => !(Number(low) < Number(high))).map(([call]) => call)).toEqual([]);
});
