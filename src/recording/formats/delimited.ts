import type { Bytes } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { counted } from "../../io/plural.ts";
import { isBlank, valuesIn } from "../cells.ts";
import { quoted } from "../options.ts";
import { idRank } from "../roles.ts";
import type { LeftOut, LogTable, Row } from "../table.ts";
import { COMMENT, findLayout, isOtherHeader, isRowOfNumbers, type TableLayout } from "./layout.ts";
import { countLines, linesOf } from "./lines.ts";
import { filledWidth, parseLine, split, tidy } from "./split.ts";

/** The most lines that a quoted cell may run over. */
const MOST_CELL_LINES = 200;
/** A line with only separators, or a rule such as Markdown's. */
const EMPTY = /^[\s,;|"]*$|^[\s|:+]*[-=]{3}[\s,;|:+=-]*$/;
const ONLY_NUMBERS = /^\W*\d[\d\WeETZ]*$/;

/** Splits each line into cells. A line whose last cell runs on takes the lines after it too. */
function* cellsOf(bytes: Bytes, layout: TableLayout): Generator<Row & { text: string }> {
  const { delimiter, hasVectors, firstLine, width, headings } = layout;
  const lines = linesOf(bytes);
  const ahead: string[] = [];
  const isRow = (text: string): boolean => {
    const cells = text.split(delimiter);
    return cells.length >= width && isRowOfNumbers(cells);
  };

  /** Two stray quotation marks must not swallow the rows between them, so the lines may hold only one row. */
  function runOn(start: string): string[] | undefined {
    let [text, rows] = [start, Number(isRow(start))];
    for (let at = 0; at < MOST_CELL_LINES; at++) {
      const next: string | undefined = ahead[at] ?? lines.next().value;
      if (next === undefined) break;
      ahead[at] = next;
      const tidied = tidy(next, delimiter, hasVectors);
      rows += Number(isRow(tidied));
      if (rows > 1) break;
      text += `\n${tidied}`;
      const { cells, fault } = next.includes('"') ? parseLine(text, delimiter) : { cells: [], fault: "MissingQuotes" };
      if (fault === "MissingQuotes") continue;
      if (fault || cells.length > width) break;
      line += ahead.splice(0, at + 1).length;
      return cells;
    }
    return undefined;
  }

  let line = 0;
  for (let text = lines.next().value; text !== undefined; text = ahead.shift() ?? lines.next().value) {
    const start = ++line;
    if (line < firstLine || EMPTY.test(text) || headings.has(text)) continue;
    const tidied = tidy(text, delimiter, hasVectors);
    const { cells, fault } = parseLine(tidied, delimiter);
    const whole = fault === "MissingQuotes" && !COMMENT.test(text) ? runOn(tidied) : undefined;
    yield { line: start, text, cells: whole ?? (fault ? split(text, delimiter, hasVectors) : cells) };
  }
}

function* rowsOf(bytes: Bytes, layout: TableLayout, leftOut: LeftOut): Generator<Row> {
  const { delimiter, width, columns } = layout;
  const names = new Set(columns[0].examples.map((cell) => cell.trim()));
  const isId = idRank(columns[0]) !== undefined && names.size <= columns[0].examples.length / 2;
  const hasNames = isId || [...names].every((name) => !valuesIn(name));
  /** Under a column of names, #7 or #ff0000 is one more, unless it is a known name with a mark before it. */
  const isName = (cell: string): boolean => hasNames && /^\s*#[^\s#]/.test(cell) && !names.has(cell.trim().slice(1));

  for (const row of cellsOf(bytes, layout)) {
    const { line, text, cells } = row;
    if (COMMENT.test(text) && !isBlank(cells[0]) && !(isName(cells[0]) && cells.length >= width)) {
      if (isRowOfNumbers(split(text.replace(COMMENT, ""), delimiter)))
        leftOut.add("row", "marked as a comment", `line ${line}`);
      continue;
    }
    if (!/\d/.test(text) && isOtherHeader(cells, layout))
      throw new InputError(`line ${line}: another header names other columns; save each table as a file of its own`);
    if (cells.length === 1 && ONLY_NUMBERS.test(text) && valuesIn(text) !== 1)
      row.fault = `${quoted(text)} is not written as the rows above are`;
    else if (delimiter === " " ? cells.length !== width : cells.length > width && filledWidth(cells) > width)
      row.fault = `it has ${counted(cells.length, "cell")}, and the other rows have ${width}`;
    yield row;
  }
}

/** CSV and its kin. */
export function openDelimited(bytes: Bytes, head: string): LogTable {
  const layout = findLayout(head);
  const mostRows = countLines(bytes, layout.firstLine - 1);
  return { ...layout, mostRows, lineWord: "line", rows: (leftOut) => rowsOf(bytes, layout, leftOut) };
}
