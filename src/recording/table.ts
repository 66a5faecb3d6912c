import { counted } from "../io/plural.ts";
import { isBareVector, readNumber, vectorParts } from "./cells.ts";
import { type Name, readName, tidyUnit } from "./names.ts";
import { quantile } from "./recording.ts";

/** A cell of each row, or one part of the vector in it. */
export type Column = Name & { label: string; cell: number; part?: number; examples: string[]; note?: string };

/** With a `fault`, its cells cannot be trusted. */
export type Row = { line: number; cells: string[]; fault?: string };

/** What a file of any format is turned into. */
export type LogTable = {
  columns: Column[];
  hasHeader: boolean;
  /** Cells that the header has, if they cannot be matched to the rows'. */
  oddHeader?: number;
  /** Of a table that is text. A space stands for any run of spaces and tabs. */
  delimiter?: string;
  /** What the file says besides its rows, such as a unit or a frame rate. */
  preamble: string;
  /** What a row's `line` counts. */
  lineWord: "line" | "row";
  mostRows: number;
  /** Reads the file from the top. Each row of data is yielded, or else added to `leftOut`. */
  rows(leftOut: LeftOut): Iterable<Row>;
};

/** Rows that are looked at to learn what the columns hold. */
export const MOST_EXAMPLES = 1000;

/** Counts the rows that do not become samples, by their reason. */
export class LeftOut {
  private readonly counts = new Map<string, { noun: string; count: number; first: string }>();

  /** `first` says where it is, and is kept for the first of each reason. */
  add(noun: string, reason: string, first: string = ""): undefined {
    const entry = this.counts.get(reason);
    if (entry) entry.count++;
    else this.counts.set(reason, { noun, count: 1, first: first && ` (first at ${first})` });
  }

  notes(): string[] {
    return [...this.counts].map(([why, { noun, count, first }]) => `Left out ${counted(count, noun)} ${why}${first}.`);
  }
}

/** No vehicle moves by more degrees than this in a row, and hardly any logger by so few metres. */
const MOST_DEGREES_A_ROW = 0.005;
/** Rows in which to look back for the same mover. */
const MOVERS_IN_TURN = 30;

/** Whether pairs of numbers could be latitude and longitude, and change too little to be metres. */
function areFixes(vectors: string[][]): boolean {
  const fixes = vectors.map((parts) => parts.map((part) => readNumber(part)));
  const moves = fixes.slice(1).flatMap(([lat, lon], at) => {
    const before = fixes.slice(Math.max(0, at - MOVERS_IN_TURN), at + 1);
    const steps = before.map((last) => Math.abs(lat - last[0]) + Math.abs(lon - last[1])).filter((step) => step > 0);
    return steps.length > 0 ? Math.min(...steps) : [];
  });
  const isOnGlobe = fixes.every(([lat, lon]) => Math.abs(lat) <= 90 && Math.abs(lon) <= 180);
  return isOnGlobe && moves.length > 0 && quantile(moves, 0.5) < MOST_DEGREES_A_ROW;
}

const BOTH_ANGLES = /lat(?:itude)? ?(?:lo?ng?|longitude)\b|((?:lo?ng?|longitude) ?lat(?:itude)?\b)/;

/** The column of a cell, or one for each part if it holds vectors. */
export function columnsOf(text: string, cell: number, examples: string[], unitBelow: string = ""): Column[] {
  const label = text.trim() || `column ${cell + 1}`;
  const name = readName(text);
  const unit = name.unit || tidyUnit(unitBelow);
  const vectors = examples.filter((each) => vectorParts(each) && Number.isNaN(readNumber(each)));
  if (vectors.length === 0 || (isBareVector(vectors[0]) && vectors.length < examples.length / 2))
    return [{ ...name, unit, label, cell, examples }];
  const parts = vectors.map((each) => vectorParts(each) ?? []);
  const [both, isLonFirst] = BOTH_ANGLES.exec(name.words.join(" ")) ?? [];
  // Maps and trackers write "lat,lon", but KML and GeoJSON, whose word is "coordinates", have it the other way round.
  const isGuess = !both && !unit && isBareVector(vectors[0]) && !name.words.includes("coordinates") && areFixes(parts);
  const axes = isLonFirst ? ["lon", "lat", "alt"] : both || isGuess ? ["lat", "lon", "alt"] : ["x", "y", "z", "w"];
  const stem = both ? name.words.join(" ").replace(both, "").split(" ").filter(Boolean) : name.words;
  return axes.slice(0, parts[0].length).map((axis, part) => ({
    words: [...stem, ...(parts[0].length > 3 ? ["quaternion"] : []), axis],
    // Only Unreal prints X=, and it works in centimetres.
    unit: axis === "alt" ? "" : unit || (vectors[0].includes("X=") ? "cm" : ""),
    label: `${label}.${axis}`,
    ...{ cell, part, examples: examples.map((each) => vectorParts(each)?.[part] ?? "") },
    ...(isGuess && part === 0 && { note: `"${label}" was taken as latitude, then longitude (--columns).` }),
  }));
}

/** A column that is the same in every row, as `units` or `fps` may be, says as much as a line above the table. */
export function constantsOf(columns: Column[]): string[] {
  return columns
    .filter(({ examples }) => new Set(examples).size === 1)
    .map(({ words, examples }) => `${words.join(" ")}: ${examples[0]}`);
}
