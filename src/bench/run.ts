import type { Tally } from "../protocol/frame.ts";
import type { Scenario } from "../scenario/schema.ts";
import { Sim } from "../sim/sim.ts";

export type RunReport = { version: 1; name: string; seed: number; ticks: number; hash: string | null } & Tally;

export async function runScenario(
  scenario: Scenario,
  havok: WebAssembly.Module,
  afterTick?: (sim: Sim) => void,
): Promise<RunReport> {
  const sim = await Sim.create(scenario, havok);
  sim.runToEnd(afterTick);
  return {
    version: 1,
    name: scenario.name,
    seed: scenario.seed,
    ticks: sim.tick,
    hash: sim.hash,
    ...sim.gunfire.tally,
  };
}
