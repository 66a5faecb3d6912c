import { NumberLog } from "./number-log.ts";
import { type PackedSeries, packSeries, unpackSeries } from "./numbers.ts";

/**
 * A list of JSON values, stored by column. Rows that differ only in their numbers form a group. Its `shape` is such a
 * row with 0 for each number, and it has a column for each of those. `rows` gives each row's group.
 */
export type PackedTable = { rows: number[]; groups: { shape: unknown; columns: PackedSeries[] }[] };

const MOST_DECIMALS = 8;

/** A copy of a JSON value with its numbers replaced, in the order in which they would be written. */
function withNumbers(value: unknown, replace: (number: number) => number): unknown {
  if (typeof value === "number") return replace(value);
  if (Array.isArray(value)) return value.map((item) => withNumbers(item, replace));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withNumbers(field, replace)]));
}

function decimalsOf(values: number[]): number {
  let decimals = 0;
  for (const value of values)
    while (decimals < MOST_DECIMALS && Math.round(value * 10 ** decimals) / 10 ** decimals !== value) decimals++;
  return decimals;
}

/** Gathers a table's rows. It keeps numbers of up to eight decimals exactly. */
export class TableWriter<Row> {
  /** Every row's numbers, one row after another. */
  private readonly numbers = new NumberLog(Float64Array);
  private readonly rows: number[] = [];
  /** By shape, as text. `starts` says where each of its rows is in `numbers`. */
  private readonly groups = new Map<string, { index: number; shape: unknown; width: number; starts: number[] }>();

  /** How many numbers it holds. */
  get size(): number {
    return this.numbers.length;
  }

  add(row: Row): void {
    const start = this.size;
    const shape = withNumbers(row, (number) => {
      this.numbers.push(number);
      return 0;
    });
    const key = JSON.stringify(shape);
    const group = this.groups.get(key) ?? { index: this.groups.size, shape, width: this.size - start, starts: [] };
    this.groups.set(key, group);
    this.rows.push(group.index);
    group.starts.push(start);
  }

  pack(): PackedTable {
    const groups = [...this.groups.values()].map(({ shape, width, starts }) => ({
      shape,
      columns: Array.from({ length: width }, (_, column) => {
        const values = starts.map((start) => this.numbers.at(start + column));
        return packSeries(values, decimalsOf(values), 1);
      }),
    }));
    return { rows: [...this.rows], groups };
  }
}

/** It throws if the table's parts do not fit together. */
export function unpackTable({ rows, groups }: PackedTable): unknown[] {
  const cursors = groups.map(({ shape, columns }) => ({ shape, columns: columns.map(unpackSeries), row: -1 }));
  return rows.map((group) => {
    const cursor = cursors[group];
    if (!cursor) throw new RangeError("a row has no group");
    let column = 0;
    cursor.row++;
    return withNumbers(cursor.shape, () => {
      const number = cursor.columns[column++]?.[cursor.row];
      if (number === undefined) throw new RangeError("a column is too short");
      return number;
    });
  });
}
