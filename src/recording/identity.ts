import type { ColumnPlan } from "./columns.ts";
import type { Column } from "./layout.ts";
import { idRank } from "./roles.ts";
import { type Rows, TextColumn } from "./rows.ts";
import { type Coordinates, rowDistance } from "./units.ts";

/** The fraction of rows that may share their mover and time with another, as plain repeats do. */
const MOST_CLASHES = 0.02;

function combine(parts: TextColumn[], rows: number): TextColumn {
  if (parts.length === 1) return parts[0];
  const names = parts.map(({ known }) => [...known.keys()]);
  const joined = new TextColumn();
  for (let row = 0; row < rows; row++) joined.add(parts.map(({ codes }, part) => names[part][codes[row]]).join(" "));
  return joined;
}

/** For each label, its rows in the file's order. */
export function rowsByLabel({ codes, known }: TextColumn): number[][] {
  const groups = Array.from(known, (): number[] => []);
  for (const [row, code] of codes.entries()) groups[code].push(row);
  return groups;
}

function clashes(labels: TextColumn, seconds: Float64Array): number {
  return rowsByLabel(labels).reduce((sum, rows) => {
    const times = Float64Array.from(rows, (row) => seconds[row]).sort();
    return times.reduce((count, time, at) => count + Number(time === times[at - 1]), sum);
  }, 0);
}

/** Whether rows follow on from the row above better than from the last with their label, as when "track" is a compass course. */
function isOnePath({ codes }: TextColumn, seconds: Float64Array, place: Coordinates): boolean {
  const lastRows: number[] = [];
  let votes = 0;
  for (const [row, code] of codes.entries()) {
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
  if (plan.isIdGiven) return { labels: combine(ids, rows), columns: plan.ids };
  // An id that is new in almost every row numbers the rows.
  const usable = ids.filter(
    (each) => each.known.size > 1 && each.known.size <= rows / 2 && !isOnePath(each, seconds, place),
  );
  const isLikely = (labels: TextColumn): boolean => Number(idRank(plan.ids[ids.indexOf(labels)])) < 3;
  let chosen = usable.filter(isLikely).slice(0, 1);
  let labels = combine(chosen, rows);
  let left = usable.length > chosen.length ? clashes(labels, seconds) : 0;
  for (const candidate of usable) {
    if (left <= MOST_CLASHES * rows || chosen.includes(candidate)) continue;
    const joined = combine([...chosen, candidate], rows);
    const fewer = clashes(joined, seconds);
    if (fewer < 0.9 * left) [chosen, labels, left] = [[...chosen, candidate], joined, fewer];
  }
  return { labels, columns: chosen.map((each) => plan.ids[ids.indexOf(each)]) };
}
