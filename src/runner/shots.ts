import { CSV_VERSION, type CsvCell } from "../io/csv.ts";
import { distance } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import { isHit, mainCause, type ShotRecord } from "../protocol/shot-record.ts";
import type { Scenario } from "../scenario/schema.ts";
import type { ShotReport } from "./api.ts";

export function shotReportOf(record: ShotRecord): ShotReport {
  const { impact, plan, fall } = record;
  const hit = isHit(record);
  return {
    time: record.tick * TICK,
    hit,
    miss: impact.miss?.distance ?? 0,
    cause: hit ? "" : mainCause(record),
    ahead: fall.z,
    right: fall.x,
    shooter: impact.shooter,
    target: impact.target,
    predictor: record.predictor,
    range: distance(plan.start, plan.point),
    flightTime: impact.flightTime,
  };
}

/** Of every CSV of shots. A new column goes last. */
export const SHOT_COLUMNS =
  "scene seed gunner time hit miss cause ahead right version target predictor range flightTime".split(" ");

/** As people count, from 1. */
const tankLabel = (tank: number): string => (tank < 0 ? "" : `tank ${tank + 1}`);

/** `gunner` is what to call whoever fired, if not by the tank's number. */
export function shotRows(
  { name: scene, seed }: Pick<Scenario, "name" | "seed">,
  gunner: string | undefined,
  shots: ShotReport[],
): Record<string, CsvCell>[] {
  return shots
    .toSorted((a, b) => a.time - b.time || a.shooter - b.shooter)
    .map((shot) => {
      const names = { gunner: gunner ?? tankLabel(shot.shooter), target: tankLabel(shot.target) };
      const cells: Record<string, CsvCell> = { ...shot, ...names, scene, seed, version: CSV_VERSION };
      return Object.fromEntries(SHOT_COLUMNS.map((column) => [column, cells[column]]));
    });
}
