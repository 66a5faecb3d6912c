import { type Bytes, checkSize } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { checkNotDegrees, checkSpeed } from "./believable.ts";
import { type Clock, readClock } from "./clock.ts";
import { type ColumnPlan, planColumns } from "./columns.ts";
import { openTable } from "./formats/open.ts";
import { project } from "./globe.ts";
import { dropHeldPositions } from "./held.ts";
import { identifyMovers } from "./identity.ts";
import { MOST_RECORDING_BYTES } from "./limits.ts";
import { cutAtGaps, measureMotion } from "./motion.ts";
import { Ambiguity, type ReadOptions } from "./options.ts";
import { change, type Recording, STRIDE } from "./recording.ts";
import { readRows } from "./rows.ts";
import type { Column } from "./table.ts";
import { gatherTracks } from "./tracks.ts";
import { readSpace, type Space } from "./units.ts";
import { findUp, turnUpright } from "./up-axis.ts";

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

function read(bytes: Bytes, options: ReadOptions): Omit<Recording, "source"> {
  const notes: string[] = [];
  const table = openTable(bytes);
  const plan = planColumns(table, options, notes);
  const rows = readRows(table, plan, options, notes);
  const clock = readClock(rows, plan, table.preamble, options);
  const space = readSpace(plan.places, rows.numbers, table.preamble, options);
  if (space.coordinates[0].y) dropBlankHeights(space, notes);
  const { labels, columns: ids } = identifyMovers(plan, rows, clock.seconds, space.coordinates[0]);
  const start = clock.seconds.reduce((least, time) => Math.min(least, time), Infinity);
  // To the microsecond, which takes out the rounding of Unix times.
  const seconds = change(clock.seconds, (time) => Math.round((time - start) * 1e6) / 1e6);
  const tracks = gatherTracks(space, { seconds, lines: rows.lines, labels, table }, notes);

  const samples = tracks.map((track) => track.samples);
  const [{ height, depth, y, z }] = plan.places;
  let up = "none";
  if (space.isGeographic) project(samples);
  else if (space.assumed.metres) checkNotDegrees(samples, space, plan.places[0], Boolean(clock.mayBeFrames));
  if (!space.coordinates[0].y) {
    // A game seen from the side has only x and a height.
    const axis = y ? "y" : "z";
    if (!space.isGeographic && options.up?.endsWith(axis) && !(y && z)) {
      up = options.up;
      turnUpright(samples, up.startsWith("-") ? "-z" : "z");
    }
  } else if (height || depth || space.isGeographic) up = depth ? `-${depth.label}` : ((height ?? z)?.label ?? up);
  else {
    const axis = options.up ?? findUp(samples, table, plan, notes);
    turnUpright(samples, axis);
    up = axis;
  }
  if (options.flat) for (const each of samples) for (let at = 2; at < each.length; at += STRIDE) each[at] = 0;

  dropHeldPositions(tracks, notes);
  const movers = cutAtGaps(tracks, options.maxGap, notes);
  if (movers.length === 0)
    throw new Ambiguity("every step between its samples counts as a gap", "maxGap", "with more seconds");
  checkSpeed(movers, space);
  const figures = measureMotion(movers);
  const assumed = [
    ...(clock.isAssumed ? (["timeUnit"] as const) : []),
    ...(space.assumed.metres || (space.assumed.heights && up !== "none") ? (["unit"] as const) : []),
  ];
  if (clock.mayBeFrames) notes.push("Its times were taken as seconds, but may count frames (--fps).");
  const understood = {
    columns: namesOf(plan, ids, clock),
    timeUnit: clock.unit,
    unit: space.unit,
    up: options.flat ? "none" : up,
  };
  return { movers, reading: { ...understood, assumed, ...figures, notes } };
}

/** Reads a log of times and positions, a piece at a time. `source` names it in the message of any `InputError`. */
export function readRecording(content: Bytes | string, source: string, options: ReadOptions = {}): Recording {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  checkSize(bytes.length, source, MOST_RECORDING_BYTES);
  try {
    return { source, ...read(bytes, options) };
  } catch (error) {
    if (error instanceof InputError) error.message = `${source}: ${error.message}`;
    throw error;
  }
}
