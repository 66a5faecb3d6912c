import Papa from "papaparse";
import { InputError } from "../io/error.ts";
import { VECTOR, valuesIn, vectorParts } from "./cells.ts";
import { isUnit, type Name, readName, tidyUnit } from "./names.ts";
import { tabulateNmea } from "./nmea.ts";
import { namesPosition } from "./roles.ts";

/** A cell of each row, or one part of the vector in it. */
export type Column = Name & { label: string; cell: number; part?: number; examples: string[] };

/** Where the table is in a file, and how it is written. */
export type TableLayout = {
  /** A space stands for any run of spaces and tabs. */
  delimiter: string;
  /** Cells in a usual row. */
  width: number;
  columns: Column[];
  hasHeader: boolean;
  /** Cells that the header has, if they cannot be matched to the rows'. */
  oddHeader?: number;
  /** The text above the rows of numbers. */
  preamble: string;
  /** The rows, and the line of the file that they start on. */
  body: string;
  firstLine: number;
  mostRows: number;
};

/** In the order of trust: a comma or a space may also lie inside a value. Papa Parse's own guess splits 0,5;1,5 at the commas. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
/** How much of a file is looked at to find its layout. */
const HEAD = { characters: 1_000_000, lines: 1000, lineLength: 100_000 };
/** Over eleven days at 10 Hz. Reading that many fits in a heap of 2 GB. */
const MOST_LINES = 10_000_000;
/** A row of motion has a time and two coordinates. */
const LEAST_VALUES = 3;
export const COMMENT = /^\s*(#|%|\/\/)/;
const VECTORS = new RegExp(`"?(${VECTOR})"?`, "g");

/** Gives the CSV parser one separator between cells, and a quote at the very start of a quoted cell. */
function tidy(text: string, delimiter: string, hasVectors: boolean): string {
  const whole = hasVectors ? text.replace(VECTORS, '"$1"') : text;
  if (delimiter === " ") return whole.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
  return whole.includes(' "') ? whole.replace(new RegExp(`(^|[${delimiter}]) +"`, "gm"), '$1"') : whole;
}

function split(line: string, delimiter: string, hasVectors = false): string[] {
  const text = tidy(line, delimiter, hasVectors);
  if (!text.includes(delimiter)) return [text];
  return Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data[0] ?? [];
}

export function filledWidth(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return values.reduce(
    (best, value) => (Number(counts.get(value)) >= Number(counts.get(best)) ? value : best),
    values[0],
  );
}

type Table = { delimiter: string; width: number; first: number; rows: string[][] };

function findTable(lines: string[], hasVectors: boolean, least: number): Table | undefined {
  const tables = DELIMITERS.map((delimiter) => {
    const all = lines.map((line) => (COMMENT.test(line) ? [] : split(line, delimiter, hasVectors)));
    const rows = all.filter(
      (cells) => cells.length > 1 && cells.reduce((sum, cell) => sum + valuesIn(cell), 0) >= least,
    );
    const width = commonest(rows.map((cells) => cells.length));
    const first = all.indexOf(rows.find((cells) => cells.length >= width) ?? []);
    return { delimiter, width, first, rows: rows.filter((cells) => cells.length === width) };
  });
  const most = Math.max(...tables.map(({ rows }) => rows.length));
  return tables.find(({ rows }) => rows.length > most / 2);
}

/** A header may be a comment, and may be split otherwise than its rows. */
function headerCells(line: string, { delimiter, width }: Table): string[] {
  const text = line.replaceAll("\u00a0", " ").replace(/^\s*(#+|%+|\/\/) *((columns|fields|format) *: *)?/i, "");
  const ways = [delimiter, ",", " "].map((each) =>
    each === " " ? split(text.replace(/ +(?=[([])/g, ""), each) : split(text, each),
  );
  return ways.find((cells) => cells.length === width) ?? ways.find((cells) => cells.length > 1) ?? ways[0];
}

/** Where names repeat, as X, Y, X, Y do, the rows above say whose each is. A blank there means the same as on its left. */
function qualify(names: string[], above: string[][]): string[] {
  const isDistinct = (list: string[]): boolean => {
    const axes = list.filter((name) => readName(name).words.includes("x"));
    return new Set(axes).size === axes.length;
  };
  return above.reduceRight((list, row) => {
    if (isDistinct(list) || filledWidth(row) < 2) return list;
    const isAxis = (name: string): boolean => readName(name).words.some((word) => /^[xyz]$/.test(word));
    return list.map((name, at) =>
      isAxis(name) ? `${row.slice(0, at + 1).findLast((cell) => cell.trim()) ?? ""} ${name}` : name,
    );
  }, names);
}

function columnsOf({ width, rows }: Table, names: string[], units: string[]): Column[] {
  return Array.from({ length: width }, (_, cell): Column[] => {
    const label = names[cell]?.trim() || `column ${cell + 1}`;
    const name = readName(names[cell] ?? "");
    const examples = rows.map((row) => row[cell]);
    const unit = name.unit || tidyUnit(units[cell] ?? "");
    const parts = examples.map(vectorParts).find(Boolean);
    if (!parts) return [{ ...name, unit, label, cell, examples }];
    return parts.map((_, part) => ({
      words: [...name.words, ...(parts.length > 3 ? ["quaternion"] : []), "xyzw"[part]],
      // Only Unreal prints X=, and it works in centimetres.
      unit: unit || (examples[0].includes("X=") ? "cm" : ""),
      label: `${label}.${"xyzw"[part]}`,
      ...{ cell, part, examples: examples.map((text) => vectorParts(text)?.[part] ?? "") },
    }));
  }).flat();
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1))
    if (++lines > MOST_LINES) throw new InputError("the file is over the limit of 10 million lines");
  return lines + 1;
}

export function findLayout(content: string): TableLayout {
  const text = tabulateNmea(content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
  const head = text.slice(0, HEAD.characters);
  if (head.trim() === "") throw new InputError("the file is empty");
  if (head.startsWith("PK\x03\x04")) throw new InputError("this is a workbook or an archive; save the table as CSV");
  if (head.slice(0, 1000).split(/[^\P{Cc}\s]/u).length > 20) throw new InputError("the file is not text");
  if (/^\s*(<[?a-z]|\{|\[\s*[[{])/i.test(head))
    throw new InputError("this is XML or JSON; a recording is a table, such as CSV");
  const mostRows = countLines(text);
  const lines = head.split("\n", HEAD.lines);
  if (lines.some((line) => line.length > HEAD.lineLength))
    throw new InputError("its lines are too long to be rows of a table");
  const hasVectors = lines.filter((line) => line.search(VECTORS) >= 0).length > lines.length / 3;
  const table = findTable(lines, hasVectors, LEAST_VALUES) ?? findTable(lines, hasVectors, LEAST_VALUES - 1);
  if (!table) throw new InputError("it has no rows of numbers; a recording needs a time and a position in each row");

  const { delimiter, width, rows } = table;
  const above = lines.slice(0, table.first).map((line) => headerCells(line, table));
  const fits = (cells: string[]): boolean =>
    cells.length >= width - 1 && filledWidth(cells) > 1 && cells.length <= width + 1;
  const isNames = (cells: string[]): boolean => fits(cells) && !cells.some(valuesIn) && !isUnits(cells);
  let header = above.findLastIndex(
    (cells, at) => namesPosition(cells.map(readName)) && (fits(cells) || !COMMENT.test(lines[at])),
  );
  if (header < 0)
    header = above.findLastIndex((cells, at) => isNames(cells) && (cells.length === width || !COMMENT.test(lines[at])));
  let names = header < 0 ? [] : qualify(above[header], above.slice(0, header));
  const units = header < 0 ? [] : (above.slice(header + 1).find(isUnits) ?? []);
  const filled = commonest(rows.map(filledWidth));
  // R writes a name for each row, and none for that column.
  const hasRowNames =
    names.length === filled - 1 &&
    rows.every(([name], at) => at === 0 || (/^\d+$/.test(name) && Number(name) > Number(rows[at - 1][0])));
  if (header >= 0 && hasRowNames) names = ["", ...names];
  const start = header < 0 ? table.first : header + 1;
  const offset = lines.slice(0, start).reduce((sum, line) => sum + line.length + 1, 0);
  return {
    ...{ delimiter, width, mostRows, hasHeader: header >= 0, firstLine: start + 1 },
    columns: columnsOf(table, names, units),
    oddHeader:
      header >= 0 && (names.length < filled || (delimiter === " " && names.length > width)) ? names.length : undefined,
    preamble: lines.slice(0, table.first).join("\n"),
    body: tidy(text.slice(offset), delimiter, hasVectors),
  };
}

function isUnits(cells: string[]): boolean {
  const words = cells.map(tidyUnit);
  return words.some((word) => isUnit(word)) && !words.includes("x") && !cells.some(valuesIn);
}
