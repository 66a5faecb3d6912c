import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { MOST_REPLAY_BYTES, type OpenReplay, readReplay } from "../../replay/file.ts";
import { verifyReplay } from "../../replay/verify.ts";
import type { RunReport } from "../../runner/run.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { readBytes, typedPath } from "../files.ts";
import { listenForCtrlC } from "../interrupt.ts";
import { plain } from "../output/plain.ts";
import { print, printJson } from "../output/print.ts";
import { Progress } from "../output/progress.ts";
import { describeReport } from "../output/report.ts";

/** For a replay that cannot be run again, the report as its picture tells it. */
function recordedReport({ replay, frames }: OpenReplay): RunReport {
  const { scene, ticks, hash, tally, events } = frames;
  const written = replay.scenario.tanks as ({ health?: number } | null)[] | undefined;
  const wholeHealth = (tank: number): number => Number(written?.[tank]?.health ?? 100);
  const tanks = scene.tanks.map(({ team }, tank) => ({
    team: scene.teams[team],
    health: wholeHealth(tank),
    shots: 0,
    hits: 0,
  }));
  for (const { event } of events) {
    if (event.kind === "launch") tanks[event.shooter].shots++;
    if (event.kind === "impact" && event.target >= 0 && event.tank === event.target && !event.miss)
      tanks[event.shooter].hits++;
    if (event.kind === "damage") tanks[event.tank].health = Math.max(0, tanks[event.tank].health - event.amount);
    if (event.kind === "respawn") tanks[event.tank].health = wholeHealth(event.tank);
  }
  return { version: 1, name: scene.name, seed: scene.seed, ticks, hash, ...tally, tanks };
}

async function replay(file: string, { json }: { json?: boolean }): Promise<void> {
  const stop = listenForCtrlC();
  const opened = await readReplay(await readBytes(typedPath(file), file, MOST_REPLAY_BYTES), file);
  const progress = new Progress("Running it again");
  const { verified, reason, ...verdict } = await verifyReplay(opened, {
    havok: await compileHavokInNode(),
    oversee(work, fraction) {
      progress.update(fraction);
      work();
    },
    // A signal is heard only between tasks.
    mayGoOn: () => setImmediate().then(() => !stop.aborted),
  });
  progress.finish();
  const report = verdict.report ?? recordedReport(opened);
  const { hash: recordedHash, finished } = opened.replay;
  const lines = [
    ...(finished ? [] : ["The run was given up before its end."]),
    ...(verdict.report ? [] : ["These figures are the recorded ones."]),
    ...(report.hash === recordedHash ? [] : [`The recorded hash is ${recordedHash}.`]),
    verified ? "Verified: run again, it gives the recorded hash and picture." : `Not verified. ${reason}`,
  ].map(plain);
  const fields = { ...report, partial: !finished || stop.aborted || undefined, recordedHash, verified, reason };
  if (json) printJson(fields);
  else print([describeReport(report, []), "", ...lines].join("\n"));
  if (!verified) process.exitCode ||= 1;
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("run a replay again, and check that it comes out as recorded")
    .argument("<file>", "a replay, saved from the game or by run --record")
    .option("--json", "print one JSON object")
    .action(replay);
}
