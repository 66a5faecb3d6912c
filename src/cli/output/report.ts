import { TICK } from "../../protocol/rules.ts";
import type { RunReport } from "../../runner/api.ts";
import { plain } from "./plain.ts";

export const PARTIAL = "none: the run is partial";

/** A run's report for a person to read. `gunners` has a line for each. */
export function describeReport(report: RunReport, gunners: string[]): string {
  const { name, seed, ticks, shots, hits, friendlyHits, blocked, maxArcError, hash } = report;
  const rows = {
    simulated: `${(ticks * TICK).toFixed(1)} s (${ticks} ticks)`,
    shots,
    hits: shots > 0 ? `${hits} (${((100 * hits) / shots).toFixed(1)}%)` : hits,
    "friendly hits": friendlyHits,
    blocked,
    "max arc error": `${maxArcError.toFixed(4)} m`,
    hash: hash ?? PARTIAL,
  };
  const figures = Object.entries(rows).map(([label, value]) => `  ${label.padEnd(15)}${value}`);
  const each = gunners.length > 1 ? ["", ...gunners.map((line) => `  ${line}`)] : [];
  return [`${name}, seed ${seed}`, ...figures, ...each].map(plain).join("\n");
}
