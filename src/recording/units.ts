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
import { change, roughQuantile } from "./recording.ts";
import type { PositionColumns } from "./roles.ts";
import type { Column } from "./table.ts";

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
  /** What was taken for want of any word on it. */
  assumed: { metres: boolean; degrees: boolean; heights: boolean };
};

export const LENGTH_ADVICE: string = `with one of ${Object.keys(LENGTH_UNITS).join(", ")}, or the metres in one unit`;
const STATED = /\b(?:units?|coordinates|positions?|lengths?)(?: are)?(?: in)?["\s:=,;([]+(?=([a-z]+)\b)/gi;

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

/** Metres beyond which a coordinate is a program's stand-in for "no value". */
const LARGEST = 1e15;

function* sizesOf(values: Float64Array): Generator<number> {
  for (const value of values) if (Math.abs(value) > 0) yield Math.abs(value);
}

/** How far from 0 the values go, but for strays. */
export function reachOf(values: Float64Array): number {
  return roughQuantile(sizesOf(values), 0.99);
}

function toDegrees(value: number, unit: AngleUnit): number {
  return unit === "ddmm" ? Math.trunc(value / 100) + (value % 100) / 60 : value * ANGLE_UNITS[unit];
}

/** Turns both into degrees. A row that is no place gets NaN. */
function readAngles(x: Float64Array, z: Float64Array, unit: AngleUnit, label: string): void {
  let [off, first] = [0, ""];
  for (let row = 0; row < z.length; row++) {
    const [longitude, latitude] = [toDegrees(x[row], unit), toDegrees(z[row], unit)];
    const isOff = Math.abs(latitude) > 90 || Math.abs(longitude) > 360;
    if (isOff && Math.abs(x[row] + z[row]) < LARGEST && off++ === 0) first = `${z[row]}, ${x[row]}`;
    x[row] = isOff ? Number.NaN : longitude;
    z[row] = latitude;
  }
  if (off > z.length / 10)
    throw new Ambiguity(
      `${first} from ${quoted(label)} on is no latitude and longitude in ${unit}`,
      "unit",
      "e7 for degrees times ten million, ddmm for NMEA's degrees and minutes, arcmin or semicircles",
    );
  // A receiver with no fix writes zeros.
  if (reachOf(x) > 1 || reachOf(z) > 1) change(x, (value, row) => (value === 0 && z[row] === 0 ? Number.NaN : value));
}

/** The numbers are converted where they lie. */
export function readSpace(
  places: PositionColumns<Column>[],
  numbers: Map<Column, Float64Array>,
  preamble: string,
  options: ReadOptions,
): Space {
  const given = options.unit;
  const givenAngle = typeof given === "string" && given in ANGLE_UNITS ? (given as AngleUnit) : undefined;
  const givenLength = givenAngle ? undefined : (given as LengthUnit | number | undefined);
  /** Movers may share a column, which must not be converted twice. */
  const uses = places.flatMap((place) => Object.values(place));
  const valuesOf = (column: Column): Float64Array => {
    const values = numbers.get(column) ?? new Float64Array();
    return uses.indexOf(column) === uses.lastIndexOf(column) ? values : values.slice();
  };
  const assumed = { metres: false, degrees: false, heights: false };
  const space: Space = { coordinates: [], unit: "", isGeographic: false, assumed };

  for (const { owner, lat, lon, x, y, z, height, depth } of places) {
    const [first, second] = (lat && lon ? [lon, lat] : [x, y && z ? z : (y ?? z)]) as Column[];
    const third = height ?? depth ?? (lat ? z : z && y);
    const statedAngle =
      givenAngle ?? ANGLE_WORDS.get(first.unit) ?? (lat && preamble.includes("[column names]") ? "arcmin" : undefined);
    const angle = statedAngle ?? (lat && "deg");
    const groundUnit = angle ? undefined : (givenLength ?? statedLength(first, preamble));
    const metres = (column: Column): Float64Array => {
      const own =
        column === height && LENGTH_WORDS.has(column.unit) && !angle ? LENGTH_WORDS.get(column.unit) : undefined;
      const stated = own ?? givenLength ?? statedLength(column, preamble) ?? groundUnit;
      const unit = stated ?? "m";
      assumed.heights ||= Boolean(angle) && !stated;
      const factor = (typeof unit === "number" ? unit : LENGTH_UNITS[unit]) * (column === depth ? -1 : 1);
      if ((angle || column === third) && (unit !== (groundUnit ?? "m") || assumed.heights))
        space.unit += `, heights in ${unit}`;
      return change(valuesOf(column), (value) => (Math.abs(value * factor) < LARGEST ? value * factor : Number.NaN));
    };
    space.unit = angle ?? (typeof groundUnit === "number" ? `units of ${groundUnit} m` : (groundUnit ?? "m"));
    space.isGeographic = Boolean(angle);
    assumed.metres ||= !angle && !groundUnit;
    assumed.degrees ||= angle !== statedAngle;
    if (angle) {
      // With x, y and z in degrees, y is the latitude.
      const [north, up] = !lat && y && z ? [y, z] : [second, third];
      const [longitudes, latitudes] = [valuesOf(first), valuesOf(north)];
      readAngles(longitudes, latitudes, angle, north.label);
      space.coordinates.push({ owner, x: longitudes, y: up && metres(up), z: latitudes });
    } else space.coordinates.push({ owner, x: metres(first), y: third && metres(third), z: metres(second) });
  }
  return space;
}
