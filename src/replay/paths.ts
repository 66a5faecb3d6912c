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
  id: number;
  from: number;
  to: number;
  samples: PathSample<Name>[];
  read: Read<Name>;
};

export class PathWriter<Name extends string> {
  private readonly paths: Written<Name>[] = [];
  private readonly latest = new Map<number, Written<Name>>();

  constructor(private readonly layout: PathColumns<Name>) {}

  /** Call it on every tick that the thing is there. `read` is called only if that tick is sampled, and perhaps later. */
  see(id: number, tick: number, read: Read<Name>): void {
    let path = this.latest.get(id);
    if (path?.to !== tick - 1) {
      path = { id, from: tick, to: tick, samples: [], read };
      this.paths.push(path);
      this.latest.set(id, path);
    }
    path.to = tick;
    path.read = read;
    if ((tick - path.from) % SAMPLE_TICKS === 0) path.samples.push(read(path.samples.at(-1)));
  }

  pack(): Paths {
    const { paths, layout } = this;
    const all = paths.flatMap(({ from, to, samples, read }) =>
      (to - from) % SAMPLE_TICKS === 0 ? samples : [...samples, read(samples.at(-1))],
    );
    const each = (value: (path: Written<Name>) => number): PackedSeries => packSeries(paths.map(value), 0, 1);
    const column = (name: Name): PackedSeries =>
      packSeries(
        all.map((sample) => sample[name]),
        layout[name],
        2,
      );
    return {
      ids: each(({ id }) => id),
      from: each(({ from }) => from),
      ticks: each(({ from, to }) => to - from),
      columns: Object.fromEntries((Object.keys(layout) as Name[]).map((name) => [name, column(name)])),
    };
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
    samples += Math.ceil(ticks[index] / SAMPLE_TICKS) + 1;
    return path;
  });
  if (names.some((name) => columns[name].length !== samples)) throw new RangeError("a column has the wrong length");
  return unpacked;
}
