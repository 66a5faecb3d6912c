import Papa from "papaparse";
import { VECTOR } from "../cells.ts";

export const VECTORS: RegExp = new RegExp(`"?(${VECTOR})"?`, "g");

/** Gives the CSV parser one separator between cells, and a quote at the very start of a quoted cell. */
export function tidy(line: string, delimiter: string, hasVectors: boolean): string {
  const whole = hasVectors ? line.replace(VECTORS, '"$1"') : line;
  if (delimiter === " ") return whole.replace(/[ \t]{2,}|\t/g, " ").trim();
  return whole.includes(' "') ? whole.replace(new RegExp(`(^|[${delimiter}]) +"`, "g"), '$1"') : whole;
}

/** The `fault` is "MissingQuotes" if the last cell is still open, and "InvalidQuotes" if text follows a closing mark. */
export function parseLine(text: string, delimiter: string): { cells: string[]; fault?: string } {
  if (!text.includes('"')) return { cells: text.split(delimiter) };
  const { data, errors }: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter }).parse(text, 0, false);
  return { cells: data[0], fault: errors[0]?.code };
}

/** A quotation mark that does not enclose a whole cell, as in `"big" jump`, is one more character. */
export function split(line: string, delimiter: string, hasVectors: boolean = false): string[] {
  const text = tidy(line, delimiter, hasVectors);
  const { cells, fault } = parseLine(text, delimiter);
  if (!fault) return cells;
  const cell = new RegExp(`[${delimiter}](?:"((?:[^"]|"")*)"(?=[${delimiter}]|$)|([^${delimiter}]*))`, "g");
  return [...(delimiter + text).matchAll(cell)].map(([, inside, bare]) => inside ?? bare);
}

export function filledWidth(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}
