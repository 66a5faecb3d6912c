import { writeSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Writable } from "node:stream";
import { InputError } from "../../io/error.ts";
import { recordRun } from "../../replay/record-run.ts";
import type { RunReport, ShotReport } from "../../runner/api.ts";
import { blame, type ModuleKind, type Modules } from "../../runner/custom/fault.ts";
import { loadDriver, loadPredictor, type ModuleHost } from "../../runner/custom/load.ts";
import { fireAtMovers } from "../../runner/evaluate/firing.ts";
import { startThreadInNode } from "../../runner/havok-thread-node.ts";
import { runRangeTrial } from "../../runner/range/range.ts";
import { type RunOptions, simulate, watchShots } from "../../runner/run.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { Scorecard } from "../output/scorecard.ts";
import { Heartbeat } from "./heartbeat.ts";
import { beforeImports, mayKeepState } from "./module-state.ts";

/** `gunners` has a line for each, for a person to read. */
export type RunOutput = { report: RunReport; gunners: string[]; shots: ShotReport[]; replay?: Uint8Array };

async function play(
  input: { scenario: Scenario; keepsShots?: boolean; records?: boolean },
  options: RunOptions,
): Promise<RunOutput> {
  const { scenario, keepsShots, records } = input;
  const recording = records ? recordRun(scenario) : undefined;
  const scorecard = new Scorecard(scenario);
  const shots: ShotReport[] = [];
  const report = await simulate(scenario, options, (sim) => {
    const watchers = [
      scorecard.watch(sim),
      keepsShots ? watchShots(sim, (shot) => shots.push(shot)) : undefined,
      recording?.watch(sim),
    ];
    return () => {
      for (const afterTick of watchers) afterTick?.();
    };
  });
  return { report, gunners: scorecard.describe(report.tanks), shots, replay: await recording?.pack() };
}

const TASKS = { fireAtMovers, play, runRangeTrial };

export type Tasks = typeof TASKS;
export type TaskRequest = {
  task: keyof Tasks;
  input: unknown;
  modules: Modules;
  hasSpareCore: boolean;
  heartbeat: Int32Array;
};
/** An error loses its class between threads, so a fault of the user's comes back as a value. */
export type TaskResponse = { result: unknown; keepsState: boolean } | { refusal: string };

// What a module prints stays out of the report. It is written at once, since a thread's own streams wait for it to be idle.
const standardError = new Writable({
  write(chunk: Buffer, _, done) {
    for (let written = 0; written < chunk.length; ) {
      try {
        written += writeSync(2, chunk, written);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
      }
    }
    done();
  },
});
process.stdout.write = process.stderr.write = standardError.write.bind(standardError) as typeof process.stdout.write;

process.exit = () => {
  throw new Error("process.exit() was called, which would end the run with no report");
};
syncBuiltinESMExports();

/** Ends the current run with what a module threw from a timer or a promise of its own. */
let onStray = (_: unknown): void => {};
process.on("uncaughtException", (thrown) => onStray(thrown));

async function perform({
  task,
  input,
  modules: { predictor, driver },
  hasSpareCore,
  heartbeat: slots,
}: TaskRequest): Promise<unknown> {
  const heartbeat = new Heartbeat(slots);
  const host = (kind: ModuleKind): ModuleHost => ({ watch: heartbeat.watch(kind), beforeImports });
  return TASKS[task](input as never, {
    havok: await compileHavokInNode(),
    custom: predictor && (await loadPredictor(predictor, host("predictor"))),
    driver: driver && (await loadDriver(driver, host("driver"))),
    startThread: hasSpareCore ? startThreadInNode : undefined,
    oversee(work, fraction) {
      heartbeat.progress = fraction;
      work();
    },
    mayGoOn: async () => !heartbeat.isStopped,
  });
}

export default async function answer(request: TaskRequest): Promise<TaskResponse> {
  const name = Object.values(request.modules)
    .flatMap((module) => module?.name ?? [])
    .join(" or ");
  try {
    const result = await new Promise((resolve, reject) => {
      onStray = (thrown) => reject(name ? blame({ name }, thrown) : thrown);
      perform(request).then(resolve, reject);
    });
    return { result, keepsState: Boolean(name) && mayKeepState() };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}
