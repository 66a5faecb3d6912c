// @module-tag slow
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { HUGE_FILES } from "./testing/huge-files.ts";

const READER = fileURLToPath(new URL("./testing/read-huge-files.ts", import.meta.url));

// Two processes share the files between them.
test.concurrent.each([0, 1])("files at the size limit open, or are refused, in a 600 MB heap (%i)", async (half) => {
  const names = Object.keys(HUGE_FILES).filter((_, index) => index % 2 === half);
  const words = ["--max-old-space-size=600", "--import", "tsx", READER, ...names];
  const outcomes = JSON.parse((await promisify(execFile)(process.execPath, words)).stdout);
  for (const [index, name] of names.entries()) expect(outcomes[index], name).toMatch(HUGE_FILES[name][1]);
});
