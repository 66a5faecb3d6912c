import { decodeText, MEGABYTE } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { type Clock, readClock } from "./clock.ts";
import { type ColumnPlan, planColumns } from "./columns.ts";
import { project } from "./globe.ts";
import { dropHeldPositions } from "./held.ts";
import { identifyMovers } from "./identity.ts";
import { type Column, findLayout } from "./layout.ts";
import { cutAtGaps, measureMotion, ratesOf } from "./motion.ts";
import { Ambiguity, type ReadOptions } from "./options.ts";
import { type Mover, quantile, type Recording, STRIDE } from "./recording.ts";
import { readRows } from "./rows.ts";
import { gatherTracks } from "./tracks.ts";
import { LENGTH_ADVICE, readSpace, type Space } from "./units.ts";
import { findUp, turnUpright } from "./up-axis.ts";

/** Just under the longest string that V8 can hold. */
export const MOST_RECORDING_BYTES: number = 500 * MEGABYTE;
/** The endings of files that are taken for recordings. */
export const RECORDING_FILE: RegExp = /\.(csv|tsv|tab|txt|dat|log|tum|vbo)$/i;
/** Beyond these m/s, or these m/s² at that lesser speed, numbers with no unit are more likely centimetres than metres. */
const BELIEVABLE = { speed: 120, acceleration: 25, atSpeed: 30 };

function checkScale(movers: Mover[], space: Space): void {
  if (!space.isAssumed) return;
  const { speeds, accelerations } = ratesOf(movers);
  const speed = quantile(speeds, 0.9);
  const isJerky = speed > BELIEVABLE.atSpeed && quantile(accelerations, 0.9) > BELIEVABLE.acceleration;
  if (speed > BELIEVABLE.speed || isJerky)
    throw new Ambiguity(
      `its positions have no unit, and as metres they would often move at ${Math.round(speed)} m/s`,
      "unit",
      LENGTH_ADVICE,
    );
}

/** A column of heights that is mostly blank would take the rows with it. */
function dropBlankHeights({ coordinates }: Space, notes: string[]): void {
  const known = (values: Float64Array): number => values.reduce((sum, value) => sum + Number(!Number.isNaN(value)), 0);
  for (const place of coordinates) {
    const { x, y, z } = place;
    if (!y) continue;
    if (known(z) < known(x) / 2) [place.z, place.y] = [y, undefined];
    else if (known(y) < known(x) / 2) place.y = undefined;
  }
  if (coordinates.every(({ y }) => !y)) notes.push("Its third coordinate is mostly blank, and was left out.");
}

function namesOf(
  { time, date, subseconds, places }: ColumnPlan,
  ids: Column[],
  { unit }: Clock,
): Record<string, string> {
  const { owner: _, ...axes } = places[0];
  const more = places.length > 1 ? ` and ${places.length - 1} more` : "";
  const joined = (columns: (Column | undefined)[]): string => columns.flatMap((each) => each?.label ?? []).join(" + ");
  return {
    t: joined([unit.startsWith("date") ? date : undefined, time, subseconds]),
    ...Object.fromEntries(
      Object.entries(axes).flatMap(([role, column]) => (column ? [[role, column.label + more]] : [])),
    ),
    ...(ids.length > 0 && { id: joined(ids) }),
  };
}

function read(text: string, options: ReadOptions): Omit<Recording, "source"> {
  const notes: string[] = [];
  const layout = findLayout(text);
  const plan = planColumns(layout, options, notes);
  const rows = readRows(layout, plan, options, notes);
  const clock = readClock(rows, plan, layout.preamble, options);
  const space = readSpace(plan.places, rows.numbers, layout.preamble, options);
  if (space.coordinates[0].y) dropBlankHeights(space, notes);
  const { labels, columns: ids } = identifyMovers(plan, rows, clock.seconds, space.coordinates[0]);
  const start = clock.seconds.reduce((least, time) => Math.min(least, time), Infinity);
  // To the microsecond, which takes out the rounding of Unix times.
  const seconds = clock.seconds.map((time) => Math.round((time - start) * 1e6) / 1e6);
  const tracks = gatherTracks(
    space.coordinates,
    { seconds, lines: rows.lines, labels, columns: layout.columns },
    notes,
  );

  const samples = tracks.map((track) => track.samples);
  const [{ height, depth, y, z }] = plan.places;
  let up = "none";
  if (space.isGeographic) project(samples);
  if (!space.coordinates[0].y) {
    // A game seen from the side has only x and a height.
    const axis = y ? "y" : "z";
    if (!space.isGeographic && options.up?.endsWith(axis) && !(y && z)) {
      up = options.up;
      turnUpright(samples, up.startsWith("-") ? "-z" : "z");
    }
  } else if (height || depth || space.isGeographic) up = depth ? `-${depth.label}` : ((height ?? z)?.label ?? up);
  else {
    const axis = options.up ?? findUp(samples, layout, plan, notes);
    turnUpright(samples, axis);
    up = axis;
  }
  if (options.flat) for (const each of samples) for (let at = 2; at < each.length; at += STRIDE) each[at] = 0;

  dropHeldPositions(tracks, notes);
  const movers = cutAtGaps(tracks, options.maxGap, notes);
  if (movers.length === 0)
    throw new Ambiguity("every step between its samples counts as a gap", "maxGap", "with more seconds");
  checkScale(movers, space);
  const figures = measureMotion(movers);
  const assumed = [
    ...(clock.isAssumed ? (["timeUnit"] as const) : []),
    ...(space.isAssumed ? (["unit"] as const) : []),
  ];
  if (clock.isAssumed && figures.step >= 1)
    notes.push("Its times were taken as seconds, but may count frames (--fps).");
  const understood = {
    columns: namesOf(plan, ids, clock),
    timeUnit: clock.unit,
    unit: space.unit,
    up: options.flat ? "none" : up,
  };
  return { movers, reading: { ...understood, assumed, ...figures, notes } };
}

/** Reads a table of times and positions. `source` names it in the message of any `InputError`. */
export function readRecording(content: Uint8Array | string, source: string, options: ReadOptions = {}): Recording {
  const text = typeof content === "string" ? content : decodeText(content, source, MOST_RECORDING_BYTES);
  try {
    return { source, ...read(text, options) };
  } catch (error) {
    if (error instanceof InputError) error.message = `${source}: ${error.message}`;
    throw error;
  }
}
