import { InputError } from "../../io/error.ts";
import { checkRows } from "../limits.ts";
import { readName } from "../names.ts";
import { quoted } from "../options.ts";
import { namesPosition, timeRank } from "../roles.ts";
import { columnsOf, constantsOf, LeftOut, type LogTable, MOST_EXAMPLES, type Row } from "../table.ts";

/** A row of a format that names each value. A value with no name has its place in the row, from 0. */
export type Entry = { line: number; list: string; fields: Map<string | number, string>; fault?: string };

/** The field that says which of a file's lists a row is in. It may tell movers apart, as a name does. */
export const LIST_NAME = "list name";
const MOST_FIELDS = 5000;

/** Lists whose first rows have the same fields, with some of each field's values and of the lists' names. */
type Kind = { rows: number; owners: Set<string | undefined>; examples: Map<string | number, string[]> };

/** Positions count for most, then a time, then the number of rows. */
function scoreOf({ rows, examples }: Kind): number {
  const columns = [...examples].flatMap(([key, values]) => columnsOf(String(key), 0, values.slice(0, 10)));
  const isTimed = columns.some((column) => column.examples.length > 0 && timeRank(column) !== undefined);
  return (examples.has(2) ? 2.5 : 2 * Number(namesPosition(columns)) + Number(isTimed)) + rows / 1e9;
}

/** Reads the whole file, so that a field or a mover that first comes late is not missed. */
function survey(entries: Iterable<Entry>): Map<string, Kind> {
  const [byList, byFields] = [new Map<string, Kind>(), new Map<string, Kind>()];
  let [rows, known] = [0, 0];
  for (const { list, fields } of entries) {
    checkRows(++rows);
    let kind = byList.get(list);
    if (!kind) {
      const names = [...fields.keys()].sort().join();
      kind = byFields.get(names) ?? { rows: 0, owners: new Set(), examples: new Map() };
      byFields.set(names, kind);
      byList.set(list, kind);
    }
    kind.rows++;
    if (kind.owners.size < 2) kind.owners.add(fields.get(LIST_NAME));
    for (const [key, value] of fields) {
      const examples = kind.examples.get(key);
      if (!examples) {
        if (++known > MOST_FIELDS) throw new InputError("it has too many different fields to be rows of a table");
        kind.examples.set(key, value === "" ? [] : [value]);
      } else if (examples.length < MOST_EXAMPLES && value !== "") examples.push(value);
    }
  }
  return byList;
}

/** Makes a table of the list that is most like motion, and of any others with the same fields. */
export function tabulate(entriesOf: (leftOut: LeftOut) => Iterable<Entry>, lineWord: LogTable["lineWord"]): LogTable {
  const skipped = new LeftOut();
  const kinds = survey(entriesOf(skipped));
  const [[main] = []] = [...new Set(kinds.values())]
    .map((kind) => [kind, scoreOf(kind)] as const)
    .sort(([, a], [, b]) => b - a);
  if (!main) throw new InputError(["it has no rows with a position.", ...skipped.notes()].join(" "));
  const isUnnamed = (key: string | number): number => Number(typeof key === "number");
  const place = (key: string | number): number => Number(key === LIST_NAME) - isUnnamed(key);
  const keys = [...main.examples.keys()]
    .filter((key) => key !== LIST_NAME || main.owners.size > 1)
    .sort((a, b) => place(a) - place(b));
  const columns = keys.flatMap((key, cell) => {
    const parts = columnsOf(isUnnamed(key) ? "" : String(key), cell, main.examples.get(key) ?? []);
    return key === LIST_NAME ? parts.map((column) => ({ ...column, ...readName("name") })) : parts;
  });

  function* rows(leftOut: LeftOut): Generator<Row> {
    for (const { line, list, fields, fault } of entriesOf(leftOut)) {
      if (kinds.get(list) === main) yield { line, cells: keys.map((key) => fields.get(key) ?? ""), fault };
      else if (fault) leftOut.add("row", "that cannot be read", `${lineWord} ${line}`);
      else leftOut.add("row", `${list ? `of ${quoted(list)}` : "at the top level"}, with other fields than the rest`);
    }
  }
  const preamble = constantsOf(columns).join("\n");
  return { columns, hasHeader: !isUnnamed(keys[0]), preamble, lineWord, mostRows: main.rows, rows };
}
