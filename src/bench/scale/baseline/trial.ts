import { Logger } from "@babylonjs/core/Misc/logger.js";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import { instantiateHavok } from "../../../sim/physics/havok.ts";
import { compileHavokInNode } from "../../../sim/physics/havok-node.ts";
import type { BaselineResult } from "../report.ts";
import { battleOf } from "../scene.ts";
import { type ScaleTrial, warmUp } from "../trial.ts";
import { BaselineBattle } from "./battle.ts";

// Ctrl-C reaches every process of the terminal. The parent hears it, and ends this one.
process.on("SIGINT", () => {});

/** The command runs this file by its path, never by an import, which keeps it and Babylon out of the package. */
export default async function runBaselineTrial(trial: ScaleTrial): Promise<BaselineResult> {
  // Its greeting would go to standard output.
  Logger.LogLevels = Logger.ErrorLogLevel;
  const battle = new BaselineBattle(battleOf(trial), await instantiateHavok(await compileHavokInNode()));
  warmUp(trial.warmUp, () => {
    battle.tick();
    return battle.shells.size;
  });
  battle.shots = battle.hits = 0;
  let shells = 0;
  const ticks = Array.from({ length: Math.round(trial.duration * TICKS_PER_SECOND) }, () => {
    const start = performance.now();
    battle.tick();
    shells += battle.shells.size;
    return performance.now() - start;
  });
  return { ticks, shots: battle.shots, hits: battle.hits, shellsInFlight: shells / ticks.length };
}
