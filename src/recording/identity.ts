import type { ColumnPlan } from "./columns.ts";
import { checkMovers, MOST_MOVERS } from "./limits.ts";
import { idRank } from "./roles.ts";
import type { Rows } from "./rows.ts";
import type { Column } from "./table.ts";
import { TextColumn } from "./text-column.ts";
import { sortByTime } from "./tracks.ts";
import { type Coordinates, rowDistance } from "./units.ts";

/** The fraction of rows that may share their mover and time with another, as plain repeats do. */
const MOST_CLASHES = 0.02;

function combine(parts: TextColumn[], rows: number): TextColumn {
  if (parts.length === 1) return parts[0];
  const names = parts.map(({ known }) => [...known.keys()]);
  const joined = new TextColumn(rows);
  for (let row = 0; row < rows; row++) joined.add(parts.map(({ codes }, part) => names[part][codes[row]]).join(" "));
  return joined;
}

function clashes(labels: TextColumn, seconds: Float64Array): number {
  let count = 0;
  for (const rows of labels.rowsByText()) {
    if (rows.some((row, at) => seconds[row] < seconds[rows[at - 1]])) sortByTime(rows, seconds);
    for (let at = 1; at < rows.length; at++) count += Number(seconds[rows[at]] === seconds[rows[at - 1]]);
  }
  return count;
}

/** Whether rows follow on from the row above better than from the last with their label, as when "track" is a compass course. */
function isOnePath({ codes }: TextColumn, seconds: Float64Array, place: Coordinates): boolean {
  const lastRows: number[] = [];
  let votes = 0;
  for (let row = 0; row < seconds.length; row++) {
    const code = codes[row];
    const last = lastRows[code] ?? row - 1;
    if (last < row - 1)
      votes +=
        seconds[row] > seconds[row - 1] && rowDistance(place, row, row - 1) < rowDistance(place, row, last) ? 1 : -1;
    lastRows[code] = row;
  }
  return votes > 0;
}

/** Who is in each row: by the likeliest column, joined by others for as long as that leaves one mover in two places at once. */
export function identifyMovers(
  plan: ColumnPlan,
  { ids }: Rows,
  seconds: Float64Array,
  place: Coordinates,
): { labels: TextColumn; columns: Column[] } {
  const rows = seconds.length;
  const isLikely = (labels: TextColumn): boolean => Number(idRank(plan.ids[ids.indexOf(labels)])) < 3;
  for (const each of ids)
    if (plan.isIdGiven || (isLikely(each) && each.length > 2 * MOST_MOVERS)) checkMovers(each.known.size);
  if (plan.isIdGiven) return { labels: combine(ids, rows), columns: plan.ids };
  // An id that is new in almost every row numbers the rows.
  const usable = ids.filter(
    (each) => !each.isFull && each.known.size > 1 && each.known.size <= rows / 2 && !isOnePath(each, seconds, place),
  );
  let chosen = usable.filter(isLikely).slice(0, 1);
  let labels = combine(chosen, rows);
  let left = usable.length > chosen.length ? clashes(labels, seconds) : 0;
  for (const candidate of usable) {
    if (left <= MOST_CLASHES * rows || chosen.includes(candidate)) continue;
    const joined = combine([...chosen, candidate], rows);
    const fewer = joined.isFull ? left : clashes(joined, seconds);
    if (fewer < 0.9 * left) [chosen, labels, left] = [[...chosen, candidate], joined, fewer];
  }
  return { labels, columns: chosen.map((each) => plan.ids[ids.indexOf(each)]) };
}
