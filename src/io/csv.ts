import Papa from "papaparse";

export type CsvCell = string | number | boolean | null | undefined;

/** Of the tables of shots and sweeps. Each row carries it. */
export const CSV_VERSION = 1;

/** A spreadsheet runs text that starts like a formula, unless an apostrophe leads it. */
const FORMULA = /^(\s*[=+\-@]|[\t\r])/;

function rounded(cell: CsvCell): CsvCell {
  return typeof cell === "number" ? Number(Math.abs(cell) < 0.1 ? cell.toPrecision(4) : cell.toFixed(4)) : cell;
}

/** A table whose heading is the first row's keys by default. Numbers keep four decimals, and small ones four digits. */
export function toCsv(rows: Record<string, CsvCell>[], heading: string[] = Object.keys(rows[0] ?? {})): string {
  return Papa.unparse([heading, ...rows.map((row) => heading.map((key) => rounded(row[key])))], {
    newline: "\n",
    escapeFormulae: FORMULA,
    // Some spreadsheets split at these too.
    quotes: (cell) => /[;\t]/.test(cell),
  });
}
