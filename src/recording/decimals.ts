import { type DecimalMark, decimalMarkOf, readNumber } from "./cells.ts";
import { Ambiguity, quoted, type ReadOptions } from "./options.ts";
import type { Column } from "./table.ts";

function markOf(columns: Column[], delimiter: string | undefined, { decimal }: ReadOptions): DecimalMark {
  if (decimal) return decimal === "point" ? "." : ",";
  const example = columns.flatMap(({ examples }) => examples).find((cell) => cell.includes(","));
  // In JSON and XML a point never groups thousands.
  if (!delimiter && !example) return ".";
  // Semicolons part the cells where the comma is the decimal mark.
  const mark = decimalMarkOf(columns.map(({ examples }) => examples)) ?? (delimiter === ";" ? "," : undefined);
  if (mark) return mark;
  throw new Ambiguity(
    `the comma in ${quoted(example ?? "")} could mark decimals or thousands`,
    "decimal",
    "comma if it marks decimals, or point",
  );
}

/** Reads the numbers of some columns, whose decimal mark may change, as when logs from two computers are joined. */
export class NumberReader {
  /** The line from which both marks are read. */
  changedAt = 0;
  private mark: DecimalMark;
  /** The mark that might take over: none if the user has ruled it out, or it groups thousands. */
  private other: string | undefined;
  /** For each column, whether every number so far had decimals. There, 1,234 is not a whole number. */
  private readonly hasDecimals: boolean[];

  constructor(columns: Column[], delimiter: string | undefined, options: ReadOptions) {
    const mark = markOf(columns, delimiter, options);
    const other = mark === "." ? "," : ".";
    const numbers = columns.map(({ examples }) => examples.filter((cell) => !Number.isNaN(readNumber(cell, mark))));
    const groups = numbers.some((cells) => cells.some((cell) => cell.includes(other)));
    this.mark = mark;
    this.other = options.decimal || mark === "either" || groups ? undefined : other;
    this.hasDecimals = numbers.map((cells) => cells.length > 0 && cells.every((cell) => cell.includes(mark)));
  }

  /** The numbers in a row's cells, NaN for any that holds none. Those before `first` are not read. */
  read(texts: string[], first: number, line: number): number[] {
    const { mark, other } = this;
    const showsChange = (text: string, at: number): boolean =>
      at >= first &&
      text.includes(other ?? "") &&
      !Number.isNaN(readNumber(text)) &&
      (Number.isNaN(readNumber(text, mark)) || (this.hasDecimals[at] && !text.includes(mark)));
    if (other && texts.some(showsChange)) [this.mark, this.other, this.changedAt] = ["either", undefined, line];
    return texts.map((text, at) => (at < first ? Number.NaN : readNumber(text, this.mark)));
  }
}
