import { InputError } from "../io/error.ts";
import { counted } from "../io/plural.ts";
import { listColumns } from "./columns.ts";
import { rowsByLabel } from "./identity.ts";
import type { Column } from "./layout.ts";
import { Ambiguity } from "./options.ts";
import { quantile, STRIDE } from "./recording.ts";
import type { TextColumn } from "./rows.ts";
import { type Coordinates, rowDistance } from "./units.ts";

/** One mover's samples, with rising times. */
export type MoverSamples = { id: string; samples: Float64Array };

/** The fraction of rows that may put a mover in a second place at one time. */
const MOST_CONFLICTS = 0.1;
/** The most movers that are looked for in rows that take turns, and the rows that are looked at. */
const TURNS = { movers: 30, rows: 2000 };

type Source = { seconds: Float64Array; lines: Float64Array; labels: TextColumn; columns: Column[] };

/** Rows out of order are sorted. But if that makes the path zigzag, the clock was started again, and each run stands alone. */
function inOrder(rows: number[], seconds: Float64Array, place: Coordinates): number[][] {
  const falls = rows.flatMap((row, at) => (seconds[row] < seconds[rows[at - 1]] ? [at] : []));
  if (falls.length === 0) return [rows];
  const sorted = rows.toSorted((a, b) => seconds[a] - seconds[b]);
  const travel = (order: number[]): number =>
    order.reduce((sum, row, at) => sum + rowDistance(place, row, order[at - 1] ?? row), 0);
  if (falls.length > rows.length / 4 || travel(sorted) <= 1.5 * travel(rows)) return [sorted];
  return [0, ...falls].map((from, run) => rows.slice(from, falls[run]));
}

/** Whether rows are much nearer to those a few before them than to the last, as when several movers take turns. */
function takesTurns(rows: number[], place: Coordinates): boolean {
  const head = rows.slice(0, TURNS.rows);
  const usual = (lag: number): number =>
    quantile(
      head.slice(lag).map((row, at) => rowDistance(place, row, head[at])),
      0.5,
    );
  const next = usual(1);
  // One that flies round and round comes back too, but only after drawing further away.
  for (let lag = 2; lag <= Math.min(TURNS.movers, head.length / 5); lag++)
    if (usual(lag) < next / 5 && usual(lag) > 0 && usual(2 * lag) > 1.5 * usual(lag) && usual(2) < 1.6 * next)
      return true;
  return false;
}

export function gatherTracks(
  places: Coordinates[],
  { seconds, lines, labels, columns }: Source,
  notes: string[],
): MoverSamples[] {
  const names = [...labels.known.keys()];
  const groups = rowsByLabel(labels);
  const tracks: MoverSamples[] = [];
  const count = { blank: 0, repeats: 0, conflicts: 0, restarts: 0, lone: 0, kept: 0 };
  let firstConflict = "";
  const askForId = (reason: string): Ambiguity =>
    new Ambiguity(
      `${reason}; its columns are ${listColumns(columns)}`,
      "columns",
      "id=NAME if one tells movers apart, or t=NAME if one is a finer clock",
    );

  for (const place of places) {
    const { x, y, z } = place;
    for (const [code, all] of groups.entries()) {
      const whole = all.filter((row) => !Number.isNaN(x[row] + z[row] + (y?.[row] ?? 0)));
      count.blank += all.length - whole.length;
      const runs = inOrder(whole, seconds, place);
      count.restarts += runs.length - 1;
      for (const [run, rows] of runs.entries()) {
        const kept = rows.filter((row, at) => {
          const last = rows[at - 1];
          if (!(seconds[row] - seconds[last] < 1e-6)) return true;
          if (rowDistance(place, row, last) === 0) count.repeats++;
          else if (count.conflicts++ === 0) firstConflict = `lines ${lines[last]} and ${lines[row]}`;
          return false;
        });
        count.kept += kept.length;
        if (kept.length === 1) count.lone++;
        if (kept.length < 2) continue;
        if (groups.length === 1 && takesTurns(kept, place))
          throw askForId("its rows leap to and fro, as if several movers took turns");
        const samples = new Float64Array(STRIDE * kept.length);
        for (const [at, row] of kept.entries()) samples.set([seconds[row], x[row], y?.[row] ?? 0, z[row]], STRIDE * at);
        const id = [names[code], places.length > 1 && place.owner, runs.length > 1 && `run ${run + 1}`];
        tracks.push({ id: id.filter(Boolean).join(" "), samples });
      }
    }
  }

  const { blank, repeats, conflicts, restarts, lone, kept } = count;
  if (conflicts > MOST_CONFLICTS * (kept + conflicts))
    throw askForId(`${firstConflict} have the same time and different positions, as ${counted(conflicts, "row")} do`);
  if (tracks.length === 0) throw new InputError("no mover has two rows with a time and a position");
  if (blank > 0) notes.push(`Left out ${counted(blank, "sample")} with no position.`);
  if (lone > 0) notes.push(`Left out ${counted(lone, "mover")} with only one sample.`);
  if (repeats > 0) notes.push(`Left out ${counted(repeats, "repeated row")}.`);
  if (conflicts > 0)
    notes.push(`Left out ${counted(conflicts, "row")} with an earlier row's time (first at ${firstConflict}).`);
  if (restarts > 0)
    notes.push(`The time starts again ${counted(restarts, "time")}, and each run is taken as another mover.`);
  return tracks;
}
