import { InputError } from "../../io/error.ts";
import { valuesIn } from "../cells.ts";
import { isUnit, readName, tidyUnit } from "../names.ts";
import { namesPosition } from "../roles.ts";
import { columnsOf, constantsOf, type LogTable, MOST_EXAMPLES } from "../table.ts";
import { LINE_END } from "./lines.ts";
import { filledWidth, split, VECTORS } from "./split.ts";

/** Where the table is in a file of text, and how it is written. */
export type TableLayout = Pick<LogTable, "columns" | "hasHeader" | "oddHeader" | "preamble"> & {
  delimiter: string;
  /** Cells in a usual row. */
  width: number;
  hasVectors: boolean;
  /** The header's cells. */
  header: string[];
  /** The lines above the rows that are no data, and may come again. */
  headings: Set<string>;
  /** The line of the file that the rows start on. */
  firstLine: number;
};

/** In the order of trust: a comma or a space may also lie inside a value. Papa Parse's own guess splits 0,5;1,5 at the commas. */
const DELIMITERS = ["\t", ";", "|", ",", " "];
const LONGEST_ROW = 100_000;
const MOST_TITLES = 30;
/** A row of motion has a time and two coordinates. */
const LEAST_VALUES = 3;
export const COMMENT: RegExp = /^\s*(#|%|\/\/)/;

export function isRowOfNumbers(cells: string[], least: number = LEAST_VALUES): boolean {
  return cells.length > 1 && cells.reduce((sum, cell) => sum + valuesIn(cell), 0) >= least;
}

function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return values.reduce(
    (best, value) => (Number(counts.get(value)) >= Number(counts.get(best)) ? value : best),
    values[0],
  );
}

type Block = { delimiter: string; width: number; first: number; rows: string[][] };

function findTable(lines: string[], hasVectors: boolean, least: number): Block | undefined {
  const tables = DELIMITERS.map((delimiter) => {
    const all = lines.map((line) => split(line, delimiter, hasVectors));
    const numbers = all.filter((cells) => isRowOfNumbers(cells, least));
    // A title may have numbers in it, as in "Origin,10,0,25".
    const header = all.findIndex(
      (cells) => cells.length > 1 && !isRowOfNumbers(cells, 1) && namesPosition(cells.map(readName)),
    );
    const titles = all.slice(0, header + 1).filter((cells) => numbers.includes(cells));
    if (titles.length < Math.min(MOST_TITLES, numbers.length / 2) && titles.every(([first]) => !valuesIn(first)))
      numbers.splice(0, titles.length);
    const plain = numbers.filter(([first]) => !COMMENT.test(first));
    // Every row may begin with a name such as #7.
    const rows = plain.length > 0 ? plain : numbers.filter(([first]) => /^#[^\s#]/.test(first));
    const width = commonest(rows.map((cells) => cells.length));
    const first = all.indexOf(rows.find((cells) => cells.length >= width) ?? []);
    return { delimiter, width, first, rows: rows.filter((cells) => cells.length === width) };
  });
  const most = Math.max(...tables.map(({ rows }) => rows.length));
  return tables.find(({ rows }) => rows.length > most / 2);
}

/** A header may be a comment, and may be split otherwise than its rows. */
function headerCells(line: string, { delimiter, width }: Block): string[] {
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

/** Whether a line among the rows is a header that puts the columns in another order, or in other units. */
export function isOtherHeader(cells: string[], { header }: TableLayout): boolean {
  const meaning = (names: string[]): string => JSON.stringify(names.slice(0, filledWidth(names)).map(readName));
  return header.length > 0 && namesPosition(cells.map(readName)) && meaning(cells) !== meaning(header);
}

export function findLayout(head: string): TableLayout {
  const lines = head.split(LINE_END, MOST_EXAMPLES);
  if (lines.some((line) => line.length > LONGEST_ROW))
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
  // A row may be short, or begin with a mark, and so come before the first that was found.
  const isData = (cells: string[]): boolean => cells.length === width || isRowOfNumbers(cells);
  const start = above.findLastIndex((cells, at) => (header < 0 ? !isRowOfNumbers(cells) : at === header)) + 1;
  const headings = lines
    .slice(0, table.first)
    .filter((_, at) => at < start || isUnits(above[at]) || !(isData(above[at]) || above[at].some(valuesIn)));
  const columns = Array.from({ length: width }, (_, cell) =>
    columnsOf(
      names[cell] ?? "",
      cell,
      rows.map((row) => row[cell]),
      units[cell],
    ),
  ).flat();
  return {
    ...{ delimiter, width, hasVectors, columns, hasHeader: header >= 0, header: above[header] ?? [] },
    oddHeader:
      header >= 0 && (names.length < filled || (delimiter === " " && names.length > width)) ? names.length : undefined,
    preamble: [...lines.slice(0, table.first), ...constantsOf(columns)].join("\n"),
    headings: new Set(headings),
    firstLine: lines.findIndex((line, at) => line !== headings[at]) + 1,
  };
}

function isUnits(cells: string[]): boolean {
  const words = cells.map(tidyUnit);
  return words.some((word) => isUnit(word)) && !words.includes("x") && !cells.some(valuesIn);
}
