/** With "either", both are decimal marks, and neither groups thousands. */
export type DecimalMark = "." | "," | "either";

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}([,' ]\d{3})+(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([.' ]\d{3})+(,\d*)?$/,
};
const BLANK =
  /^(|[-.?]|--|[+-]?(nan|inf|infinity|∞)|-?nan\(ind\)|n\/?a|<na>|nat|null|none|nil|undefined|missing|\\n|#n[./]?[a-z]\.?|#[\p{L}_/]+0?[!?])$/iu;
/** Degrees with a sign or a hemisphere, as in 22.38°S. */
const DEGREES = /^([NSEW]?) ?([+-]?[\d.,]+) ?°? ?([NSEW]?)$/;

/** Whether a cell is empty, or holds one of the words that programs write for "no value". */
export function isBlank(cell: string): boolean {
  return BLANK.test(cell.trim());
}

export function isNoFix(cell: string): boolean {
  return /^(0|no|no[ _]?fix|none|false|invalid)$/i.test(cell.trim());
}

/** NaN if the cell holds anything but one number. */
export function readNumber(cell: string, mark: DecimalMark = "either"): number {
  if (mark !== "," && PLAIN.test(cell)) return Number(cell);
  let text = cell.normalize("NFKC").trim().replace(/[−–]/g, "-");
  const [, before, degrees, after] = DEGREES.exec(text) ?? [];
  if (degrees) text = /[SW]/.test(before + after) ? `-${degrees.replace("-", "")}` : degrees;
  // With two marks, or one twice, there is no doubt which is which.
  const decimal = mark === "either" && /[.,' ].*[.,' ]|[' ]/.test(text) ? (GROUPED["."].test(text) ? "." : ",") : mark;
  if (decimal !== "either" && GROUPED[decimal].test(text))
    text = text.replace(decimal === "." ? /[,' ]/g : /[.' ]/g, "");
  if (decimal !== ".") text = text.replace(",", ".");
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/** The decimal mark of some columns' cells. Undefined if all their commas are as in 1,234, which could be either. */
export function decimalMarkOf(columns: string[][]): DecimalMark | undefined {
  const cells = columns.flat().map((cell) => cell.trim());
  const isDoubtful = (cell: string): boolean => /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
  const sure = cells.filter((cell) => !isDoubtful(cell) && !Number.isNaN(readNumber(cell)));
  const [point, comma] = ([".", ","] as const).map((mark) =>
    sure.some((cell) => /[.,]/.test(cell) && (GROUPED[mark].test(cell) || cell.replace(/[^.,]/g, "") === mark)),
  );
  if (point || comma) return point && comma ? "either" : point ? "." : ",";
  // 999 beside 1,000 shows a mark that groups thousands.
  const counting = columns.find(
    (column) => column.some(isDoubtful) && column.some((cell) => /^-?[1-9]\d\d$/.test(cell)),
  );
  if (counting) return counting.find(isDoubtful)?.includes(",") ? "." : ",";
  return cells.some((cell) => isDoubtful(cell) && cell.includes(",")) ? undefined : ".";
}

const NUMBER = String.raw`[+-]?\d+(?:\.\d*)?(?:[eE][+-]?\d+)?`;
/** A vector as Unity and Godot print it, (1, 2, 3), or as Unreal does, X=1 Y=2 Z=3. */
export const VECTOR: string = String.raw`(?:Vector[23])?[(\[] *${NUMBER}(?:, *${NUMBER}){1,3} *[)\]]|\(?X=${NUMBER}[ ,]+Y=${NUMBER}(?:[ ,]+Z=${NUMBER})?\)?`;
/** Numbers with no brackets, as in "48.1,11.5". Between spaces, whole numbers would be grouped thousands. */
const BARE_VECTOR = new RegExp(
  String.raw`^ *(?:${NUMBER}(?: *[,;] *${NUMBER}){1,2}|-?\d+\.\d+(?: +-?\d+\.\d+){1,2}) *$`,
);
const WHOLE_VECTOR = new RegExp(`^ *(?:${VECTOR}) *$|${BARE_VECTOR.source}`);
const PARTS = new RegExp(`(?<![\\w.])${NUMBER}`, "g");

/** The parts of a cell that holds a vector. */
export function vectorParts(cell: string): string[] | undefined {
  return (WHOLE_VECTOR.test(cell) && cell.match(PARTS)) || undefined;
}

export function isBareVector(cell: string): boolean {
  return BARE_VECTOR.test(cell);
}

/** A time of day or an elapsed time, with the date that goes with it, if any. */
export type Stamp = { date: string; seconds: number };

const DATE = String.raw`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[- ][a-z]{3,9}\.?[- ]\d{2,4}|[a-z]{3,9}\.? \d{1,2},? \d{4}|\d{8}`;
const WHOLE_DATE = new RegExp(`^(?:${DATE})$`, "i");
const STAMP = new RegExp(
  String.raw`^(?:(${DATE})(?:,? +|[T_-])|(\d+) days? )?(\d+):(\d\d)(?::(\d\d))?(?:[.,](\d+)|:(\d{3}))? ?([ap]m)? ?(?:Z|UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?$`,
  "i",
);

/** ISO 8601 with no colons, as in 20240131T070000Z, and the same with no T. */
const BASIC = /^((?:19|20)\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d)[T_ -]?([0-2]\d)([0-5]\d)([0-6]\d)(?!\d)/i;

export function isDate(cell: string): boolean {
  return WHOLE_DATE.test(cell.trim());
}

/** Reads 2024-01-31T07:00:00.5+01:00 and its kin, 7:00:00 PM, and minutes and seconds such as 12:34.5. */
export function readStamp(cell: string): Stamp | undefined {
  const match = STAMP.exec(cell.trim().replace("\u202f", " ").replace(BASIC, "$1T$2:$3:$4"));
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
  if (!Number.isNaN(readNumber(cell)) || readStamp(cell)) return 1;
  return vectorParts(cell)?.length ?? 0;
}
