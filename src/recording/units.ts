import type { Column } from "./layout.ts";
import { ANGLE_WORDS, LENGTH_WORDS, TIME_WORDS } from "./names.ts";
import {
  Ambiguity,
  ANGLE_UNITS,
  type AngleUnit,
  LENGTH_UNITS,
  type LengthUnit,
  quoted,
  type ReadOptions,
} from "./options.ts";
import { quantile } from "./recording.ts";
import type { PositionColumns } from "./roles.ts";

/** One position's columns as metres, or as degrees of longitude in x and latitude in z. A lone ground axis is in z. */
export type Coordinates = { owner: string; x: Float64Array; y: Float64Array | undefined; z: Float64Array };

/** How far apart two rows are, roughly: enough to compare one pair with another. */
export function rowDistance({ x, y, z }: Coordinates, a: number, b: number): number {
  return Math.abs(x[a] - x[b]) + Math.abs(z[a] - z[b]) + (y ? Math.abs(y[a] - y[b]) : 0);
}

export type Space = {
  coordinates: Coordinates[];
  unit: string;
  isGeographic: boolean;
  /** Whether metres were taken for want of any word on it. */
  isAssumed: boolean;
};

export const LENGTH_ADVICE: string = `with one of ${Object.keys(LENGTH_UNITS).join(", ")}, or the metres in one unit`;
const STATED = /\b(?:units?|coordinates|positions?|lengths?)(?: are)?(?: in)?["\s:=,;([]+([a-z]+)\b/gi;

/** The unit that a column or the text above the table names. */
function statedLength(column: Column, preamble: string): LengthUnit | undefined {
  const { unit, label } = column;
  if (LENGTH_WORDS.has(unit)) return LENGTH_WORDS.get(unit);
  if (/^(|-|units?|world|local|global|float|double)$/.test(unit) || TIME_WORDS.has(unit))
    return [...preamble.matchAll(STATED)]
      .map(([, word]) => LENGTH_WORDS.get(word.toLowerCase()))
      .find((each) => each && each !== "in");
  throw new Ambiguity(`${quoted(label)} is in ${quoted(unit)}, which is no known length`, "unit", LENGTH_ADVICE);
}

function extremes(values: Float64Array): [number, number] {
  const known = values.filter((value) => !Number.isNaN(value) && value !== 0);
  return [quantile(known, 0.01), quantile(known, 0.99)];
}

/** Numbers like 15.7646 that change only in their last decimals. */
function looksLikeDegrees(axes: Float64Array[]): boolean {
  const spans = axes.map(extremes);
  const isFine = spans.every(([least, most]) => most - least < 0.05 && Math.abs(least) > 1 && Math.abs(most) <= 180);
  return (
    isFine && spans.some(([least, most]) => most > least) && axes[0].some((value) => /\.\d{5}/.test(String(value)))
  );
}

function toDegrees(values: Float64Array, unit: AngleUnit): Float64Array {
  if (unit === "ddmm") return values.map((value) => Math.trunc(value / 100) + (value % 100) / 60);
  return values.map((value) => value * ANGLE_UNITS[unit]);
}

function readAngles(
  longitudes: Float64Array,
  latitudes: Float64Array,
  unit: AngleUnit,
  label: string,
): [Float64Array, Float64Array] {
  const [x, z] = [toDegrees(longitudes, unit), toDegrees(latitudes, unit)];
  const isOff = (row: number): boolean => Math.abs(z[row]) > 90 || Math.abs(x[row]) > 360;
  const off = z.map((_, row) => row).filter(isOff);
  if (off.length > z.length / 10)
    throw new Ambiguity(
      `${latitudes[off[0]]}, ${longitudes[off[0]]} from ${quoted(label)} on is no latitude and longitude in ${unit}`,
      "unit",
      "e7 for degrees times ten million, ddmm for NMEA's degrees and minutes, arcmin or semicircles",
    );
  // A receiver with no fix writes zeros.
  const isFar = extremes(x).some((end) => Math.abs(end) > 1) || extremes(z).some((end) => Math.abs(end) > 1);
  return [x.map((value, row) => (isOff(row) || (isFar && value === 0 && z[row] === 0) ? Number.NaN : value)), z];
}

export function readSpace(
  places: PositionColumns<Column>[],
  numbers: Map<Column, Float64Array>,
  preamble: string,
  options: ReadOptions,
): Space {
  const given = options.unit;
  const givenAngle = typeof given === "string" && given in ANGLE_UNITS ? (given as AngleUnit) : undefined;
  const givenLength = givenAngle ? undefined : (given as LengthUnit | number | undefined);
  const valuesOf = (column: Column): Float64Array => numbers.get(column) ?? new Float64Array();
  const space: Space = { coordinates: [], unit: "", isGeographic: false, isAssumed: false };

  for (const { owner, lat, lon, x, y, z, height, depth } of places) {
    const [first, second] = (lat && lon ? [lon, lat] : [x, y && z ? z : (y ?? z)]) as Column[];
    const third = height ?? depth ?? (lat ? z : z && y);
    const angle =
      givenAngle ?? ANGLE_WORDS.get(first.unit) ?? (lat && (preamble.includes("[column names]") ? "arcmin" : "deg"));
    const groundUnit = angle ? undefined : (givenLength ?? statedLength(first, preamble));
    const metres = (column: Column): Float64Array => {
      const own =
        column === height && LENGTH_WORDS.has(column.unit) && !angle ? LENGTH_WORDS.get(column.unit) : undefined;
      const unit = own ?? givenLength ?? statedLength(column, preamble) ?? groundUnit ?? "m";
      const factor = (typeof unit === "number" ? unit : LENGTH_UNITS[unit]) * (column === depth ? -1 : 1);
      if (column === third && unit !== (groundUnit ?? "m")) space.unit += `, heights in ${unit}`;
      return valuesOf(column).map((value) => value * factor);
    };
    space.unit = angle ?? (typeof groundUnit === "number" ? `units of ${groundUnit} m` : (groundUnit ?? "m"));
    space.isGeographic = Boolean(angle);
    space.isAssumed = !angle && !groundUnit;
    if (angle) {
      // With x, y and z in degrees, y is the latitude.
      const [north, up] = !lat && y && z ? [y, z] : [second, third];
      const [longitudes, latitudes] = readAngles(valuesOf(first), valuesOf(north), angle, north.label);
      space.coordinates.push({ owner, x: longitudes, y: up && metres(up), z: latitudes });
      continue;
    }
    if (space.isAssumed && looksLikeDegrees([valuesOf(first), valuesOf(y ?? second)]))
      throw new Ambiguity(
        `${quoted(first.label)} and ${quoted((y ?? second).label)} hardly change, as if they were degrees`,
        "unit",
        "deg if they are longitude and latitude, in that order, or m",
      );
    space.coordinates.push({ owner, x: metres(first), y: third && metres(third), z: metres(second) });
  }
  return space;
}
