import { InputError } from "../io/error.ts";
import { counted } from "../io/plural.ts";
import { listColumns } from "./columns.ts";
import { checkMovers } from "./limits.ts";
import { Ambiguity } from "./options.ts";
import { quantile, STRIDE } from "./recording.ts";
import type { LogTable } from "./table.ts";
import type { TextColumn } from "./text-column.ts";
import { type Coordinates, rowDistance, type Space } from "./units.ts";

/** One mover's samples, with rising times. */
export type MoverSamples = { id: string; samples: Float64Array };

/** The fraction of rows that may put a mover in a second place at one time. */
const MOST_CONFLICTS = 0.1;
/** The most movers that are looked for in rows that take turns, and the rows that are looked at. */
const TURNS = { movers: 30, rows: 2000 };

const SORTED_AT_ONCE = 1000;

type Source = { seconds: Float64Array; lines: Uint32Array; labels: TextColumn; table: LogTable };

/** As `filter`, but in place. The test is also given the row that came before. */
function keep(rows: Uint32Array, test: (row: number, last: number) => boolean): Uint32Array {
  let [count, last] = [0, -1];
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (test(row, last)) rows[count++] = row;
    last = row;
  }
  return rows.subarray(0, count);
}

/** A stable merge sort. The built-in one copies the rows twice over to the heap, which for ten million is 160 MB. */
export function sortByTime(
  rows: Uint32Array,
  seconds: Float64Array,
  spare: Uint32Array = new Uint32Array(rows.length >> 1),
): void {
  if (rows.length <= SORTED_AT_ONCE) return void rows.sort((a, b) => seconds[a] - seconds[b]);
  const half = rows.length >> 1;
  sortByTime(rows.subarray(0, half), seconds, spare);
  sortByTime(rows.subarray(half), seconds, spare);
  for (let at = 0; at < half; at++) spare[at] = rows[at];
  for (let [left, right, to] = [0, half, 0]; left < half; to++)
    rows[to] = right < rows.length && seconds[rows[right]] < seconds[spare[left]] ? rows[right++] : spare[left++];
}

/** Rows out of order are sorted. But if that makes the path zigzag, the clock was started again, and each run stands alone. */
function inOrder(rows: Uint32Array, seconds: Float64Array, place: Coordinates): Uint32Array[] {
  const falls: number[] = [];
  for (let at = 1; at < rows.length && falls.length <= rows.length / 4; at++)
    if (seconds[rows[at]] < seconds[rows[at - 1]]) falls.push(at);
  if (falls.length === 0) return [rows];
  const travel = (): number => rows.reduce((sum, row, at) => sum + rowDistance(place, row, rows[at - 1] ?? row), 0);
  const asWritten = travel();
  sortByTime(rows, seconds);
  if (falls.length > rows.length / 4 || travel() <= 1.5 * asWritten) return [rows];
  checkMovers(falls.length + 1);
  rows.sort();
  return [0, ...falls].map((from, run) => rows.subarray(from, falls[run]));
}

/** A receiver may lose the height and keep the position. Gives the number of rows that take the last height. */
function holdHeights(rows: Uint32Array, heights: Float64Array): number {
  let [held, last] = [0, heights[rows.find((row) => !Number.isNaN(heights[row])) ?? -1] ?? 0];
  for (const row of rows) {
    if (Number.isNaN(heights[row])) [held, heights[row]] = [held + 1, last];
    last = heights[row];
  }
  return held;
}

/** Whether rows are much nearer to those a few before them than to the last, as when several movers take turns. */
function takesTurns(rows: Uint32Array, place: Coordinates): boolean {
  const head = [...rows.subarray(0, TURNS.rows)];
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
  { coordinates: places, isGeographic }: Space,
  { seconds, lines, labels, table }: Source,
  notes: string[],
): MoverSamples[] {
  const names = [...labels.known.keys()];
  checkMovers(names.length);
  const tracks: MoverSamples[] = [];
  const count = { blank: 0, repeats: 0, conflicts: 0, restarts: 0, lone: 0, kept: 0, held: 0 };
  let firstConflict = "";
  const askForId = (reason: string): Ambiguity =>
    new Ambiguity(
      `${reason}; its columns are ${listColumns(table.columns)}`,
      "columns",
      "id=NAME if one tells movers apart, or t=NAME if one is a finer clock",
    );

  for (const place of places) {
    const { x, y, z } = place;
    for (const [code, all] of labels.rowsByText().entries()) {
      const whole = keep(all, (row) => !Number.isNaN(x[row] + z[row] + (y && !isGeographic ? y[row] : 0)));
      count.blank += all.length - whole.length;
      if (y && isGeographic) count.held += holdHeights(whole, y);
      const runs = inOrder(whole, seconds, place);
      count.restarts += runs.length - 1;
      for (const [run, rows] of runs.entries()) {
        const kept = keep(rows, (row, last) => {
          if (last < 0 || seconds[row] > seconds[last]) return true;
          if (rowDistance(place, row, last) === 0) count.repeats++;
          else if (count.conflicts++ === 0) firstConflict = `${table.lineWord}s ${lines[last]} and ${lines[row]}`;
          return false;
        });
        count.kept += kept.length;
        if (kept.length === 1) count.lone++;
        if (kept.length < 2) continue;
        if (names.length === 1 && takesTurns(kept, place))
          throw askForId("its rows leap to and fro, as if several movers took turns");
        const samples = new Float64Array(STRIDE * kept.length);
        for (const [axis, values] of [seconds, x, y, z].entries())
          if (values) for (let at = 0; at < kept.length; at++) samples[STRIDE * at + axis] = values[kept[at]];
        const id = [names[code], places.length > 1 && place.owner, runs.length > 1 && `run ${run + 1}`];
        tracks.push({ id: id.filter(Boolean).join(" "), samples });
      }
    }
  }

  const { blank, repeats, conflicts, restarts, lone, kept, held } = count;
  if (conflicts > MOST_CONFLICTS * (kept + conflicts))
    throw askForId(`${firstConflict} have the same time and different positions, as ${counted(conflicts, "row")} do`);
  if (tracks.length === 0) throw new InputError("no mover has two rows with a time and a position");
  if (blank > 0) notes.push(`Left out ${counted(blank, "sample")} with no position.`);
  if (held > 0) notes.push(`The last height stands in for ${counted(held, "blank one")}.`);
  if (lone > 0) notes.push(`Left out ${counted(lone, "mover")} with only one sample.`);
  if (repeats > 0) notes.push(`Left out ${counted(repeats, "repeated row")}.`);
  if (conflicts > 0)
    notes.push(`Left out ${counted(conflicts, "row")} with an earlier row's time (first at ${firstConflict}).`);
  if (restarts > 0)
    notes.push(`The time starts again ${counted(restarts, "time")}, and each run is taken as another mover.`);
  return tracks;
}
