import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Tinypool } from "tinypool";
import { rangeCsv, rangeTable } from "../bench/range/format.ts";
import { type RangeSettings, runRange } from "../bench/range/range.ts";
import { Progress } from "./progress.ts";

export async function range(options: RangeSettings & { json?: boolean; csv?: boolean }): Promise<void> {
  const total = options.movers.length * options.predictors.length * options.seeds;
  const workers = Math.min(availableParallelism(), total);
  const pool = new Tinypool({
    filename: new URL(`range-worker${extname(import.meta.url)}`, import.meta.url).href,
    // Processes inherit the loader that runs a checkout's TypeScript; threads do not.
    runtime: "child_process",
    minThreads: workers,
    maxThreads: workers,
    serialization: "advanced",
  });
  const progress = new Progress(`Firing ${total} trials on ${workers} ${workers === 1 ? "core" : "cores"}:`);
  let done = 0;
  try {
    const report = await runRange(options, async (trial) => {
      const result = await pool.run(trial);
      progress.update(++done / total);
      return result;
    });
    progress.finish();
    console.log(options.json ? JSON.stringify(report, null, 2) : options.csv ? rangeCsv(report) : rangeTable(report));
  } finally {
    await pool.destroy();
  }
}
