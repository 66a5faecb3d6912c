import { InputError } from "../io/error.ts";
import { isBlank, isDate, isNoFix, readNumber, readStamp } from "./cells.ts";
import { readName, TIME_WORDS } from "./names.ts";
import { Ambiguity, quoted, type ReadOptions } from "./options.ts";
import { quantile } from "./recording.ts";
import { findPlaces, idRank, type PositionColumns, timeRank } from "./roles.ts";
import type { Column, LogTable } from "./table.ts";

/** The columns that are read. */
export type ColumnPlan = {
  time: Column;
  date?: Column;
  /** Added to `time`, as in ROS's sec and nanosec. */
  subseconds?: Column;
  /** Says whether a receiver had a fix. */
  fix?: Column;
  places: PositionColumns<Column>[];
  /** Those that may tell movers apart, the likeliest first. */
  ids: Column[];
  isIdGiven: boolean;
};

const ROLES = ["t", "frame", "date", "id", "x", "y", "z", "lat", "lon", "height"] as const;
type Role = (typeof ROLES)[number];
const ALIASES: Record<string, Role> = { time: "t", latitude: "lat", longitude: "lon", alt: "height" };
/** More than this many are not tried as ids. */
const MOST_IDS = 6;

export function listColumns(columns: Column[]): string {
  const labels = columns.slice(0, 20).map(({ label }) => quoted(label));
  return labels.join(", ") + (columns.length > 20 ? ", …" : "");
}

/** What `--columns` says. Several ids are joined by +. */
function readRoles(text: string, columns: Column[]): Partial<Record<Role, Column[]>> {
  const roles: Partial<Record<Role, Column[]>> = {};
  for (const [place, entry] of text.split(",").entries()) {
    const [word, target = String(place + 1)] = entry.split(/=(.*)/).map((part) => part.trim().toLowerCase());
    if (/^[_-]?$/.test(word)) continue;
    const role = ROLES.find((known) => known === (ALIASES[word] ?? word));
    if (!role)
      throw new Ambiguity(`${quoted(word)} is not a role`, "columns", `with ${ROLES.join(", ")}, or _ to skip one`);
    const found = (role === "id" ? target.split("+") : [target]).map((name) => {
      const column =
        columns.find(({ label }) => label.toLowerCase() === name) ??
        columns.find(({ words }) => words.length > 0 && words.join() === readName(name).words.join()) ??
        columns[Number(name) - 1];
      if (column) return column;
      throw new Ambiguity(
        `it has no column ${quoted(name)}`,
        "columns",
        `with a number up to ${columns.length}, or one of ${listColumns(columns)}`,
      );
    });
    roles[role] = role === "id" ? [...(roles.id ?? []), ...found] : found;
  }
  return roles;
}

/** With no header, only TUM's layout and the plain one are taken for granted, and only if the numbers fit. */
function guessRoles(table: LogTable): string {
  const columns = table.columns.filter(({ words }) => words.length === 0 || table.delimiter);
  const numbers = columns.map(({ examples }) => examples.map((cell) => readStamp(cell)?.seconds ?? readNumber(cell)));
  const steps = numbers[0].slice(1).map((time, at) => time - numbers[0][at]);
  const step = quantile(steps, 0.5);
  const isClock =
    step > 0 && quantile(steps, 0.02) >= 0 && quantile(steps, 0.2) > step / 2 && quantile(steps, 0.8) < 2 * step;
  const isCount = (values: number[]): boolean => values.every(Number.isInteger) && values.some((value) => value !== 0);
  const isTurn = (row: number): boolean =>
    Math.abs(numbers.slice(4).reduce((sum, values) => sum + values[row] * values[row], 0) - 1) < 0.01;
  if (isClock && columns.length === 8 && numbers[0].every((_, row) => isTurn(row))) return "t,x,y,z";
  if (isClock && (columns.length === 3 || columns.length === 4) && !isCount(numbers[0]) && !isCount(numbers[1]))
    return "t,x,y,z".slice(0, 2 * columns.length - 1);
  const row = quoted(columns.map(({ examples }) => examples[0]).join(" "));
  throw new Ambiguity(
    `it has no header to say what its ${columns.length} columns are (the first row is ${row})`,
    "columns",
    "with a role for each in order, such as t,x,y,z or frame,id,x,y, and _ to skip one",
  );
}

function ranked(columns: Column[], rankOf: (column: Column) => number | undefined): Column[] {
  return columns.filter((column) => rankOf(column) !== undefined).sort((a, b) => Number(rankOf(a)) - Number(rankOf(b)));
}

function findTime(columns: Column[], options: ReadOptions): Column | undefined {
  const isTime = (cell: string): boolean => Boolean(readStamp(cell)) || !Number.isNaN(readNumber(cell));
  const isStamps = ({ examples }: Column): boolean => examples.every(readStamp);
  const named = ranked(columns, (column) => timeRank(column) ?? (isStamps(column) ? 3 : undefined));
  const readable = named.filter(({ examples }) => examples.some(isTime));
  // Of several clocks, one that ticks too slowly for the rows is passed over.
  const ticks = ({ examples }: Column): number => new Set(examples).size;
  const most = Math.max(...readable.map(ticks));
  const frames = options.fps ? readable.find((column) => timeRank(column) === 4) : undefined;
  return frames ?? readable.find((column) => ticks(column) > most / 2 || subsecondsOf(column, columns)) ?? named[0];
}

function subsecondsOf(time: Column, columns: Column[]): Column | undefined {
  const unitOf = ({ words, unit }: Column): string => TIME_WORDS.get(unit || words[0]) ?? "";
  const stemOf = ({ words, unit }: Column): string => (unit ? words.join() : "");
  const isWhole =
    time.examples.every((cell) => /^[^.,]*$/.test(cell)) && new Set(time.examples).size < time.examples.length;
  if (!isWhole || !(unitOf(time) === "s" || time.examples.every(readStamp))) return undefined;
  const isFraction = (column: Column): boolean => {
    const second = { ms: 1e3, us: 1e6, ns: 1e9 }[unitOf(column)] ?? 0;
    const values = column.examples.map(Number);
    return values.every((value) => value >= 0 && value < second) && values.some((value, at) => value < values[at - 1]);
  };
  return columns.find((column) => ["", stemOf(time)].includes(stemOf(column)) && isFraction(column));
}

export function planColumns(table: LogTable, options: ReadOptions, notes: string[]): ColumnPlan {
  const { columns, hasHeader, oddHeader, delimiter } = table;
  const spec = options.columns ?? (hasHeader ? "" : guessRoles(table));
  if (!hasHeader && !options.columns) notes.push(`It has no header, so its columns were taken as ${spec} (--columns).`);
  if (oddHeader && !options.columns) {
    const reason = `its header has ${oddHeader} names, but its rows have ${Number(columns.at(-1)?.cell) + 1} cells`;
    if (delimiter === "," && columns.every(({ examples }) => examples.every((cell) => !cell.includes("."))))
      throw new InputError(
        `${reason}. If commas are both its separator and its decimal mark, save it again with points or semicolons.`,
      );
    throw new Ambiguity(reason, "columns", "with a role for each cell in order, such as _,t,x,y,z");
  }
  const roles = readRoles(spec, columns);
  const taken = Object.values(roles).flat();
  const free = columns.filter((column) => !taken.includes(column));
  const ask = (what: string, example: string): Ambiguity =>
    new Ambiguity(`${what}; its columns are ${listColumns(columns)}`, "columns", `as in ${example}`);

  const given = Object.fromEntries(
    ROLES.slice(4).flatMap((role) => roles[role]?.map((column) => [role, column]) ?? []),
  );
  const isWhole = (given.lat && given.lon) || (given.x && (given.y || given.z));
  const places = isWhole ? [{ owner: "", ...given }] : findPlaces(free).map((place) => ({ ...place, ...given }));
  if (places.length === 0) throw ask("no two columns are named like a position", "x=NAME,y=NAME or lat=NAME,lon=NAME");
  if (new Set(places.map(({ owner }) => owner)).size < places.length) {
    const [{ x, y, z }, other] = places;
    throw ask(
      `both ${quoted(x?.label ?? "")} and ${quoted(other.x?.label ?? "")} could be the position`,
      Object.entries({ x, y, z })
        .flatMap(([role, column]) => (column ? `${role}=${columns.indexOf(column) + 1}` : []))
        .join(),
    );
  }
  const time = roles.frame ? { ...roles.frame[0], unit: "frames" } : (roles.t?.[0] ?? findTime(free, options));
  if (!time) throw ask("no column is named like a time", "t=NAME or frame=NAME");
  const isDates = ({ words, examples }: Column): boolean =>
    /date|day|datum/.test(words.join()) &&
    examples.every((cell) => isDate(cell) || /^\d{5,6}$/.test(cell.trim()) || isBlank(cell));
  const date = roles.date?.[0] ?? free.find((column) => column !== time && isDates(column));
  const ids = roles.id ?? ranked(free, (column) => (column === time ? undefined : idRank(column))).slice(0, MOST_IDS);
  if (!isWhole) notes.push(...places.flatMap(({ lat }) => lat?.note ?? []));
  const isFix = ({ words, examples }: Column): boolean =>
    /^((gps|gnss|has) )?fix( (type|quality|status))?$/.test(words.join(" ")) && !examples.every(isNoFix);
  const fix = places[0].lat && free.find(isFix);
  return { time, date, fix, subseconds: subsecondsOf(time, free), places, ids, isIdGiven: Boolean(roles.id) };
}
