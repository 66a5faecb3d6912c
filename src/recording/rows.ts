import { InputError } from "../io/error.ts";
import { counted } from "../io/plural.ts";
import { isBlank, isNoFix, readStamp, vectorParts } from "./cells.ts";
import type { ColumnPlan } from "./columns.ts";
import { NumberReader } from "./decimals.ts";
import { quoted, type ReadOptions } from "./options.ts";
import { type Column, LeftOut, type LogTable, type Row } from "./table.ts";
import { TextColumn } from "./text-column.ts";

/** The rows that have a time, as columns in the file's own units. A blank coordinate is NaN. */
export type Rows = {
  lines: Uint32Array;
  times: Float64Array;
  /** Whether the times were written as on a clock, and so are seconds into the day of `dates`. */
  isStamps: boolean;
  dates: TextColumn;
  numbers: Map<Column, Float64Array>;
  ids: TextColumn[];
};

/** The fraction of rows that may be unreadable before the file is refused. One always may: a total, or a cut-off line. */
const MOST_UNREADABLE = 0.01;
/** Beyond this a time is a program's stand-in for "no value". Unix nanoseconds are less. */
const LATEST = 1e20;
/** What loggers write for both coordinates when they have lost the mover. */
const STAND_INS = [-999, -9999, -99_999, 9999, 99_999];

function textOf(cells: string[], { cell, part }: Column): string {
  const text = cells[cell] ?? "";
  return part === undefined ? text : (vectorParts(text)?.[part] ?? text);
}

export function readRows(table: LogTable, plan: ColumnPlan, options: ReadOptions, notes: string[]): Rows {
  const { mostRows, lineWord } = table;
  const used = plan.places.flatMap(({ owner: _, ...axes }) => Object.values(axes).filter(Boolean));
  const numeric = [...new Set([...used, ...(plan.subseconds ? [plan.subseconds] : [])])];
  const columns = [plan.time, ...numeric];
  const reader = new NumberReader(columns, table.delimiter, options);
  // Typed arrays lie outside the JavaScript heap, which a long file would otherwise fill.
  const [times, ...lists] = columns.map(() => new Float64Array(mostRows));
  const lines = new Uint32Array(mostRows);
  const [dates, ids] = [new TextColumn(mostRows), plan.ids.map(() => new TextColumn(mostRows))];
  const isStamps = plan.time.examples.filter(readStamp).length > plan.time.examples.length / 2;
  const leftOut = new LeftOut();
  const unreadable = { count: 0, first: "" };
  let kept = 0;

  /** Keeps a row, counts it as left out, or says what is wrong with it. */
  function readRow({ line, cells, fault }: Row): string | undefined {
    const texts = columns.map((column) => textOf(cells, column));
    const stamp = isStamps ? readStamp(texts[0]) : undefined;
    const values = reader.read(texts, isStamps ? 1 : 0, line);
    if (isStamps) values[0] = stamp?.seconds ?? Number.NaN;
    const [time] = values;
    // A title, a total or an event, and not a row that is written in some other way.
    if (values.every(Number.isNaN) && !/^\W*\d/.test(texts[0]) && !texts.every(isBlank))
      return leftOut.add("row", "with no numbers", `${lineWord} ${line}`);
    if (fault) return fault;
    if (!(Math.abs(time) < LATEST)) {
      if (!isBlank(texts[0])) return `${quoted(texts[0])} under ${quoted(plan.time.label)} is not a time`;
      return leftOut.add("row", "with no time");
    }
    const bad = values.findIndex((value, at) => Number.isNaN(value) && !isBlank(texts[at]));
    if (bad >= 0) return `${quoted(texts[bad])} under ${quoted(columns[bad].label)} is not a number`;
    if (plan.subseconds && Math.abs(values[columns.indexOf(plan.subseconds)]) > LATEST)
      return `${quoted(textOf(cells, plan.subseconds))} under ${quoted(plan.subseconds.label)} is not a time`;
    if (plan.fix && isNoFix(textOf(cells, plan.fix))) return leftOut.add("row", "with no fix", `${lineWord} ${line}`);
    if (values[1] === values[2] && STAND_INS.includes(values[1])) values[1] = values[2] = Number.NaN;
    lines[kept] = line;
    times[kept] = time;
    if (stamp) dates.add(stamp.date || (plan.date ? textOf(cells, plan.date).trim() : ""));
    for (let at = 0; at < lists.length; at++) lists[at][kept] = values[at + 1];
    for (let at = 0; at < ids.length; at++) ids[at].add(textOf(cells, plan.ids[at]).trim());
    kept++;
    return undefined;
  }

  for (const row of table.rows(leftOut)) {
    const wrong = readRow(row);
    if (wrong && unreadable.count++ === 0) unreadable.first = `${lineWord} ${row.line}: ${wrong}`;
  }

  const { count, first } = unreadable;
  if (count > Math.max(1, MOST_UNREADABLE * kept) || (count > 0 && kept === 0))
    throw new InputError(count > 1 ? `${first} (and ${counted(count - 1, "more row")} cannot be read)` : first);
  const numbers = new Map(numeric.map((column, index) => [column, lists[index].subarray(0, kept)]));
  const [{ x, lat, lon }] = plan.places;
  const empty = [x, lat, lon].find((column) => column && numbers.get(column)?.every(Number.isNaN));
  if (empty && plan.places.length === 1) throw new InputError(`its column ${quoted(empty.label)} has no numbers`);
  if (dates.isFull) throw new InputError("it has too many different dates");
  if (count > 0) notes.push(`Left out ${counted(count, "unreadable row")}; ${first}.`);
  notes.push(...leftOut.notes());
  if (reader.changedAt) notes.push(`Its decimal mark changes at ${lineWord} ${reader.changedAt}, and both were read.`);
  return { lines: lines.subarray(0, kept), times: times.subarray(0, kept), isStamps, dates, numbers, ids };
}
