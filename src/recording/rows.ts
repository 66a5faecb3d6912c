import Papa from "papaparse";
import { InputError } from "../io/error.ts";
import { counted } from "../io/plural.ts";
import { type DecimalMark, decimalMarkOf, isBlank, readNumber, readStamp, vectorParts } from "./cells.ts";
import type { ColumnPlan } from "./columns.ts";
import { COMMENT, type Column, filledWidth, type TableLayout } from "./layout.ts";
import { Ambiguity, quoted, type ReadOptions } from "./options.ts";

/** A column of texts that repeat, kept as a number for each row. */
export class TextColumn {
  readonly codes: number[] = [];
  readonly known = new Map<string, number>();

  add(text: string): void {
    const code = this.known.get(text) ?? this.known.size;
    if (code === this.known.size) this.known.set(text, code);
    this.codes.push(code);
  }
}

/** The rows that have a time, as columns in the file's own units. A blank coordinate is NaN. */
export type Rows = {
  lines: Float64Array;
  times: Float64Array;
  /** Whether the times were written as on a clock, and so are seconds into the day of `dates`. */
  isStamps: boolean;
  dates: TextColumn;
  numbers: Map<Column, Float64Array>;
  ids: TextColumn[];
};

/** Characters that are parsed at a time, so that a long file's cells are never all in memory. */
const CHUNK = 1 << 20;
/** The fraction of rows that may be unreadable before the file is refused. One always may: a total, or a cut-off line. */
const MOST_UNREADABLE = 0.01;
/** Beyond this a coordinate is a program's stand-in for "no value". */
const LARGEST = 1e15;
const ONLY_NUMBERS = /^\W*\d[\d\WeETZ]*$/;

function textOf(cells: string[], { cell, part }: Column): string {
  const text = cells[cell] ?? "";
  return part === undefined ? text : (vectorParts(text)?.[part] ?? text);
}

function markOf(columns: Column[], delimiter: string, { decimal }: ReadOptions): DecimalMark {
  if (decimal) return decimal === "point" ? "." : ",";
  // Semicolons part the cells where the comma is the decimal mark.
  const mark = decimalMarkOf(columns.map(({ examples }) => examples)) ?? (delimiter === ";" ? "," : undefined);
  if (mark) return mark;
  const example = columns.flatMap(({ examples }) => examples).find((cell) => cell.includes(",")) ?? "";
  throw new Ambiguity(
    `the comma in ${quoted(example)} could mark decimals or thousands`,
    "decimal",
    "comma if it marks decimals, or point",
  );
}

export function readRows(layout: TableLayout, plan: ColumnPlan, options: ReadOptions, notes: string[]): Rows {
  const { body, delimiter, width } = layout;
  const used = plan.places.flatMap(({ owner: _, ...axes }) => Object.values(axes).filter(Boolean));
  const numeric = [...new Set([...used, ...(plan.subseconds ? [plan.subseconds] : [])])];
  const mark = markOf([plan.time, ...numeric], delimiter, options);
  // Typed arrays lie outside the JavaScript heap, which a long file would otherwise fill.
  const [lines, times, ...lists] = Array.from({ length: 2 + numeric.length }, () => new Float64Array(layout.mostRows));
  const [dates, ids] = [new TextColumn(), plan.ids.map(() => new TextColumn())];
  const isStamps = plan.time.examples.filter(readStamp).length > plan.time.examples.length / 2;
  const unreadable = { count: 0, first: "" };
  let [kept, untimed] = [0, 0];
  let line = layout.firstLine - 1;

  /** Keeps a row, or says what is wrong with it. */
  function readRow(cells: string[]): string | undefined {
    const timeText = textOf(cells, plan.time);
    const stamp = isStamps ? readStamp(timeText) : undefined;
    const time = isStamps ? (stamp?.seconds ?? Number.NaN) : readNumber(timeText, mark);
    const values = numeric.map((column) => readNumber(textOf(cells, column), mark));
    if (COMMENT.test(cells[0]) && !isBlank(cells[0])) return undefined;
    if (Number.isNaN(time) && values.every(Number.isNaN)) {
      // A blank line, a row of units or a repeated header; or else numbers with another separator.
      const text = cells.join(delimiter);
      return kept > 0 && cells.length < width && ONLY_NUMBERS.test(text)
        ? `${quoted(text)} is not written as the rows above are`
        : undefined;
    }
    if (delimiter === " " ? cells.length !== width : cells.length > width && filledWidth(cells) > width)
      return `it has ${counted(cells.length, "cell")}, and the other rows have ${width}`;
    if (!Number.isFinite(time)) {
      if (!isBlank(timeText)) return `${quoted(timeText)} under ${quoted(plan.time.label)} is not a time`;
      untimed++;
      return undefined;
    }
    const bad = numeric.find((column, index) => Number.isNaN(values[index]) && !isBlank(textOf(cells, column)));
    if (bad) return `${quoted(textOf(cells, bad))} under ${quoted(bad.label)} is not a number`;
    lines[kept] = line;
    times[kept] = time;
    if (stamp) dates.add(stamp.date || (plan.date ? textOf(cells, plan.date).trim() : ""));
    for (const [index, value] of values.entries()) lists[index][kept] = Math.abs(value) < LARGEST ? value : Number.NaN;
    for (const [index, column] of plan.ids.entries()) ids[index].add(textOf(cells, column).trim());
    kept++;
    return undefined;
  }

  Papa.parse<string[]>(body.replace(/^(#(?![A-Z])|%|\/\/).*"/gm, "#"), {
    ...{ delimiter, newline: "\n", chunkSize: CHUNK },
    chunk({ data, errors }: Papa.ParseResult<string[]>) {
      // A fault in the row that the chunk cuts through is no fault.
      const fault = errors.find(({ row = 0 }) => row < data.length);
      for (const cells of data.slice(0, fault?.row)) {
        line++;
        const wrong = readRow(cells);
        if (wrong && unreadable.count++ === 0) unreadable.first = `line ${line}: ${wrong}`;
      }
      if (fault) throw new InputError(`line ${line + 1}: a quotation mark is not closed`);
    },
  } as Papa.ParseConfig<string[]>);

  const { count, first } = unreadable;
  if (count > Math.max(1, MOST_UNREADABLE * kept) || (count > 0 && kept === 0))
    throw new InputError(count > 1 ? `${first} (and ${counted(count - 1, "more row")} cannot be read)` : first);
  const numbers = new Map(numeric.map((column, index) => [column, lists[index].subarray(0, kept)]));
  const [{ x, lat, lon }] = plan.places;
  const empty = [x, lat, lon].find((column) => column && numbers.get(column)?.every(Number.isNaN));
  if (empty && plan.places.length === 1) throw new InputError(`its column ${quoted(empty.label)} has no numbers`);
  if (count > 0) notes.push(`Left out ${counted(count, "unreadable row")}; ${first}.`);
  if (untimed > 0) notes.push(`Left out ${counted(untimed, "row")} with no time.`);
  return { lines: lines.subarray(0, kept), times: times.subarray(0, kept), isStamps, dates, numbers, ids };
}
