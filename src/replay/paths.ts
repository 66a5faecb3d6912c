import { NumberLog } from "./number-log.ts";
import { type PackedSeries, packSeries, unpackSeries } from "./numbers.ts";

/** Ticks between samples. At a tank's hardest acceleration, a straight line between two is out by 1.5 cm. */
const SAMPLE_TICKS = 6;

/**
 * Things that move. Each has an id, and is there `from` a tick for `ticks` more. It is sampled on its first tick, on
 * every sixth after that, and on its last. A column holds all the samples of one thing, and then those of the next.
 */
export type Paths = {
  ids: PackedSeries;
  from: PackedSeries;
  ticks: PackedSeries;
  columns: Record<string, PackedSeries>;
};

/** The columns that one kind of thing has, and the decimals kept of each. */
export type PathColumns<Name extends string> = Record<Name, number>;
export type PathSample<Name extends string> = Record<Name, number>;

/** `before` is the thing's last sample, if it has one. */
type Read<Name extends string> = (before: PathSample<Name> | undefined) => PathSample<Name>;
type Written<Name extends string> = {
  index: number;
  id: number;
  from: number;
  to: number;
  last: PathSample<Name> | undefined;
  read: Read<Name>;
};

/** Of a path that lasts for some ticks after its first. */
const samplesIn = (ticks: number): number => Math.ceil(ticks / SAMPLE_TICKS) + 1;

export class PathWriter<Name extends string> {
  /** For each sample as it was taken: its path's index, and then each column in units of its last decimal. */
  private readonly samples = new NumberLog(Int32Array);
  private readonly paths: Written<Name>[] = [];
  private readonly latest = new Map<number, Written<Name>>();
  private readonly names: Name[];

  constructor(private readonly decimals: PathColumns<Name>) {
    this.names = Object.keys(decimals) as Name[];
  }

  /** How many numbers it holds. */
  get size(): number {
    return this.samples.length;
  }

  /** Call it on every tick that the thing is there. `read` is called only if that tick is sampled, and perhaps later. */
  see(id: number, tick: number, read: Read<Name>): void {
    let path = this.latest.get(id);
    if (path?.to !== tick - 1) {
      path = { index: this.paths.length, id, from: tick, to: tick, last: undefined, read };
      this.paths.push(path);
      this.latest.set(id, path);
    }
    path.to = tick;
    path.read = read;
    if ((tick - path.from) % SAMPLE_TICKS !== 0) return;
    path.last = read(path.last);
    this.samples.push(path.index);
    for (const name of this.names) this.samples.push(this.inUnits(path.last, name));
  }

  pack(): Paths {
    const { paths, names, samples } = this;
    const starts = [0];
    for (const { index, from, to } of paths) starts.push(starts[index] + samplesIn(to - from));
    const ends = paths.map(({ from, to, last, read }) => ((to - from) % SAMPLE_TICKS === 0 ? undefined : read(last)));
    const each = (value: (path: Written<Name>) => number): PackedSeries => packSeries(paths.map(value), 0, 1);
    const column = (name: Name, offset: number): PackedSeries => {
      const values = new Int32Array(starts[paths.length]);
      const next = [...starts];
      for (let at = 0; at < samples.length; at += 1 + names.length)
        values[next[samples.at(at)]++] = samples.at(at + 1 + offset);
      for (const [index, end] of ends.entries()) if (end) values[next[index]] = this.inUnits(end, name);
      return { ...packSeries(values, 0, 2), decimals: this.decimals[name] };
    };
    return {
      ids: each(({ id }) => id),
      from: each(({ from }) => from),
      ticks: each(({ from, to }) => to - from),
      columns: Object.fromEntries(names.map((name, offset) => [name, column(name, offset)])),
    };
  }

  private inUnits(sample: PathSample<Name>, name: Name): number {
    return Math.round(sample[name] * 10 ** this.decimals[name]);
  }
}

/** Where one thing was, from one tick to another. */
export class RecordedPath<Name extends string> {
  constructor(
    readonly id: number,
    readonly from: number,
    readonly to: number,
    private readonly columns: Record<Name, Float64Array>,
    /** Where its samples start in each column. */
    private readonly offset: number,
  ) {}

  /** A column's value at any time, in ticks. Before and after the path, it is that of the nearer end. */
  at(tick: number, name: Name): number {
    const { from, to, offset } = this;
    const since = Math.min(Math.max(tick, from), to) - from;
    const sample = Math.floor(since / SAMPLE_TICKS);
    const past = since - sample * SAMPLE_TICKS;
    const column = this.columns[name];
    const value = column[offset + sample];
    if (past === 0) return value;
    const gap = Math.min(SAMPLE_TICKS, to - from - sample * SAMPLE_TICKS);
    return value + ((column[offset + sample + 1] - value) * past) / gap;
  }
}

/** In the order in which they appeared. It throws if the parts do not fit together. */
export function unpackPaths<Name extends string>(paths: Paths, layout: PathColumns<Name>): RecordedPath<Name>[] {
  const [ids, from, ticks] = [paths.ids, paths.from, paths.ticks].map(unpackSeries);
  const names = Object.keys(layout) as Name[];
  if (names.some((name) => !paths.columns[name])) throw new RangeError("a column is missing");
  const columns = Object.fromEntries(names.map((name) => [name, unpackSeries(paths.columns[name])]));
  let samples = 0;
  const unpacked = Array.from(ids, (id, index) => {
    if (!(id >= 0 && from[index] >= 0 && ticks[index] >= 0)) throw new RangeError("a path has no start or end");
    const path = new RecordedPath(
      id,
      from[index],
      from[index] + ticks[index],
      columns as Record<Name, Float64Array>,
      samples,
    );
    samples += samplesIn(ticks[index]);
    return path;
  });
  if (names.some((name) => columns[name].length !== samples)) throw new RangeError("a column has the wrong length");
  return unpacked;
}
