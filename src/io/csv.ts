export type CsvCell = string | number | boolean | null | undefined;

/** Of the tables of shots and sweeps. Each row carries it. */
export const CSV_VERSION = 1;

function cellText(value: CsvCell): string {
  if (typeof value === "number") return String(Number(Math.abs(value) < 0.1 ? value.toPrecision(4) : value.toFixed(4)));
  // A spreadsheet runs text that starts like a formula, unless an apostrophe leads it.
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A table whose heading is the first row's keys by default. Numbers keep four decimals, and small ones four digits. */
export function toCsv(rows: Record<string, CsvCell>[], heading: string[] = Object.keys(rows[0] ?? {})): string {
  return [heading, ...rows.map((row) => heading.map((key) => row[key]))]
    .map((cells) => cells.map(cellText).join(","))
    .join("\n");
}
