export type DecimalMark = "." | ",";

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}([,' ]\d{3})+(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([.' ]\d{3})+(,\d*)?$/,
};
const BLANK =
  /^(|[-.?]|--|[+-]?(nan|inf|infinity|∞)|-?nan\(ind\)|n\/?a|<na>|nat|null|none|nil|undefined|missing|\\n|#[\w/]+[!?]?)$/i;
/** Degrees with a sign or a hemisphere, as in 22.38°S. */
const DEGREES = /^([NSEW]?) ?([+-]?[\d.,]+) ?°? ?([NSEW]?)$/;

/** Whether a cell is empty, or holds one of the words that programs write for "no value". */
export function isBlank(cell: string): boolean {
  return BLANK.test(cell.trim());
}

/** NaN if the cell holds anything but one number. */
export function readNumber(cell: string, mark: DecimalMark): number {
  if (mark === "." && PLAIN.test(cell)) return Number(cell);
  let text = cell.normalize("NFKC").trim().replace(/[−–]/g, "-");
  const [, before, degrees, after] = DEGREES.exec(text) ?? [];
  if (degrees) text = /[SW]/.test(before + after) ? `-${degrees.replace("-", "")}` : degrees;
  if (GROUPED[mark].test(text)) text = text.replace(mark === "." ? /[,' ]/g : /[.' ]/g, "");
  if (mark === ",") text = text.replace(",", ".");
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/** In 1,234 the comma could group thousands. It does so only beside numbers that can only have a decimal point. */
export function decimalMarkOf(cells: string[]): DecimalMark {
  const only = (mark: DecimalMark, other: DecimalMark): boolean =>
    cells.some(
      (cell) =>
        cell.includes(mark) &&
        readNumber(cell, mark) !== readNumber(cell, other) &&
        !GROUPED[other].test(cell.trim()) &&
        !Number.isNaN(readNumber(cell, mark)),
    );
  if (only(",", ".")) return ",";
  const hasPoint = cells.some((cell) => cell.includes(".") && !Number.isNaN(readNumber(cell, ".")));
  const hasComma = cells.some((cell) => cell.includes(",") && !Number.isNaN(readNumber(cell, ",")));
  return hasComma && !hasPoint ? "," : ".";
}

const NUMBER = String.raw`[+-]?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?`;
/** A vector as Unity and Godot print it, (1, 2, 3), or as Unreal does, X=1 Y=2 Z=3. */
export const VECTOR: string = String.raw`(?:Vector[23])?[(\[] *${NUMBER}(?:, *${NUMBER}){1,3} *[)\]]|\(?X=${NUMBER}[ ,]+Y=${NUMBER}(?:[ ,]+Z=${NUMBER})?\)?`;
const WHOLE_VECTOR = new RegExp(`^ *(?:${VECTOR}) *$`);
const PARTS = new RegExp(`(?<![\\w.])${NUMBER}`, "g");

/** The parts of a cell that holds a vector. */
export function vectorParts(cell: string): string[] | undefined {
  return (WHOLE_VECTOR.test(cell) && cell.match(PARTS)) || undefined;
}

/** A time of day or an elapsed time, with the date that goes with it, if any. */
export type Stamp = { date: string; seconds: number };

const DATE = String.raw`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[- ][a-z]{3,9}\.?[- ]\d{2,4}|[a-z]{3,9}\.? \d{1,2},? \d{4}|\d{8}`;
const WHOLE_DATE = new RegExp(`^(?:${DATE})$`, "i");
const STAMP = new RegExp(
  String.raw`^(?:(${DATE})(?:,? +|[T_-])|(\d+) days? )?(\d+):(\d\d)(?::(\d\d))?(?:[.,](\d+)|:(\d{3}))? ?([ap]m)? ?(?:Z|UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?$`,
  "i",
);

export function isDate(cell: string): boolean {
  return WHOLE_DATE.test(cell.trim());
}

/** Reads 2024-01-31T07:00:00.5+01:00 and its kin, 7:00:00 PM, and minutes and seconds such as 12:34.5. */
export function readStamp(cell: string): Stamp | undefined {
  const match = STAMP.exec(cell.trim().replace("\u202f", " "));
  if (!match) return undefined;
  const [, date = "", days = 0, first, second, third, decimals, millis, half, sign, zoneHours = 0, zoneMinutes = 0] =
    match;
  const isElapsed = third === undefined && !date && !half;
  const [hours, minutes, seconds] = (isElapsed ? [0, first, second] : [first, second, third ?? 0]).map(Number);
  const hour = half ? (hours % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const zone = (sign === "-" ? -60 : 60) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const fraction = Number(`0.${decimals ?? millis ?? 0}`);
  return { date, seconds: 86_400 * Number(days) + 3600 * hour + 60 * minutes + seconds + fraction - zone };
}

/** How many numbers or times a cell holds. */
export function valuesIn(cell: string): number {
  if (!Number.isNaN(readNumber(cell, ".")) || !Number.isNaN(readNumber(cell, ",")) || readStamp(cell)) return 1;
  return vectorParts(cell)?.length ?? 0;
}
