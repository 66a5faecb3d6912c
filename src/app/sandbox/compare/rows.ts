import type { Outcome } from "../../../runner/comparison.ts";
import type { Cell } from "../../../runner/csv.ts";
import { wilsonInterval } from "../../../runner/statistics.ts";
import type { Scenario } from "../../../scenario/schema.ts";

/** Of the CSV files that the sandbox saves. */
export const CSV_VERSION = 1;

export type Rate = { shots: number; hits: number; rate: number; rateLow: number; rateHigh: number };

export function rateOf(outcomes: Outcome[]): Rate {
  const [shots, hits] = [outcomes.length, outcomes.filter(({ hit }) => hit).length];
  const [rateLow, rateHigh] = wilsonInterval(hits, shots);
  return { shots, hits, rate: hits / (shots || 1), rateLow, rateHigh };
}

export function shotRows({ name, seed }: Scenario, gunner: string, outcomes: Outcome[]): Record<string, Cell>[] {
  return outcomes.map((outcome) => ({ scene: name, seed, gunner, ...outcome, version: CSV_VERSION }));
}
