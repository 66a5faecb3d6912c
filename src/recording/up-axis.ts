import type { ColumnPlan } from "./columns.ts";
import { Ambiguity, type ReadOptions } from "./options.ts";
import { STRIDE } from "./recording.ts";
import type { LogTable } from "./table.ts";

type Up = NonNullable<ReadOptions["up"]>;

const STATED = /\b([xyz])(?:[- _]| is | axis is )up\b|\bup(?:[- _]?axis)?["\s:=,;]+\+?([xyz])\b/i;

/** Metres that a mover ranges over along x, y and z, on average. */
function spreads(tracks: Float64Array[]): number[] {
  return [1, 2, 3].map((axis) =>
    tracks.reduce((sum, samples) => {
      let [least, most] = [Infinity, -Infinity];
      for (let at = axis; at < samples.length; at += STRIDE) {
        least = Math.min(least, samples[at]);
        most = Math.max(most, samples[at]);
      }
      return sum + (most - least) / tracks.length;
    }, 0),
  );
}

/** Which of a file's x, y and z points up: the one that it names, or else along which things move far less. */
export function findUp(
  tracks: Float64Array[],
  { columns, preamble, hasHeader }: LogTable,
  plan: ColumnPlan,
  notes: string[],
): Up {
  const stated = STATED.exec(preamble);
  if (stated) return (stated[1] ?? stated[2]).toLowerCase() as Up;
  const [x, y, z] = spreads(tracks);
  const [across, upOrAlong, alongOrUp] = [x, y, z].map((metres) => Number(metres.toPrecision(3)));
  const ranges = `x ranges over ${across} m, y over ${upOrAlong} and z over ${alongOrUp}`;
  const assume = (axis: Up, why: string): Up => {
    notes.push(`${axis} was taken as up, since ${why} (--up).`);
    return axis;
  };
  const isFlat = (axis: number, other: number): boolean =>
    axis < other / 2 && (axis <= x / 2 || (axis < other / 20 && axis <= x));
  const [{ x: first }] = plan.places;
  if (first?.part !== undefined && first.unit === "cm") return assume("z", "it is in Unreal");
  // The plain format has y up, and only a clear case overrules that.
  const isPlain = tracks.length === 1 && plan.time.words.join() === "t" && first?.words.join() === "x";
  if (isPlain && !(z < y / 5 && y > x / 10 && isFlat(z, y)))
    return isFlat(z, y) || y > Math.max(x, z) ? assume("y", `it is in a plain t,x,y,z file, though ${ranges}`) : "y";
  if (isFlat(y, z)) return assume("y", ranges);
  if (isFlat(z, y) || (y > 0 && z === 0)) return assume("z", ranges);
  if (y === 0) return "y";
  const isRobotics = hasHeader
    ? /^[pt],/.test(first?.words.join() ?? "") && columns.some(({ words }) => /^qw$|^q,.*w$/.test(words.join()))
    : columns.length === 8;
  if (isRobotics) return assume("z", "it is in TUM's and EuRoC's layouts");
  throw new Ambiguity(
    `either y or z could be up: ${ranges}`,
    "up",
    "y (as in Unity and Godot) or z (as in Unreal and robotics)",
  );
}

/** Swaps the up axis into y. */
export function turnUpright(tracks: Float64Array[], up: Up): void {
  const axis = " xyz".indexOf(up.slice(-1));
  const sign = up.startsWith("-") ? -1 : 1;
  for (const samples of tracks) {
    for (let at = 0; at < samples.length; at += STRIDE) {
      const height = sign * samples[at + axis];
      samples[at + axis] = samples[at + 2];
      samples[at + 2] = height + 0;
    }
  }
}
