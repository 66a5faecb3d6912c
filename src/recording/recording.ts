/** Numbers in one sample: t, x, y and z. */
export const STRIDE = 4;

export type Mover = {
  /** As in the file; empty if it has only one. */
  id: string;
  /**
   * Runs of unbroken motion, each t, x, y, z, t, x, … with rising times: seconds from the file's first sample, and metres
   * with y up. Nothing is known of the time between two segments.
   */
  segments: Float64Array[];
};

/** What was understood of a file. */
export type Reading = {
  /** The file's own name for each column that was used, by its role. */
  columns: Record<string, string>;
  timeUnit: string;
  unit: string;
  /** Which of those two the file did not state. */
  assumed: ("timeUnit" | "unit")[];
  /** The file's axis or column that points up; "none" if it has no heights. */
  up: string;
  movers: number;
  samples: number;
  /** Seconds from the first sample to the last. */
  duration: number;
  /** Seconds: the median time between samples. */
  step: number;
  /** Metres, over all the movers. */
  pathLength: number;
  /** m/s, over at least half a second. */
  topSpeed: number;
  /** What was assumed or left out. */
  notes: string[];
};

export type Recording = { source: string; movers: Mover[]; reading: Reading };

export function startTimeOf(segment: Float64Array): number {
  return segment[0];
}

export function endTimeOf(segment: Float64Array): number {
  return segment[segment.length - STRIDE];
}

/** Metres between the samples that start at two offsets. */
export function distanceBetween(samples: Float64Array, from: number, to: number): number {
  const x = samples[to + 1] - samples[from + 1];
  const y = samples[to + 2] - samples[from + 2];
  const z = samples[to + 3] - samples[from + 3];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The value below which that fraction of them lies; 0 if there are none. */
export function quantile(values: ArrayLike<number>, fraction: number): number {
  return Float64Array.from(values).sort()[Math.floor(fraction * (values.length - 1))] ?? 0;
}

const MOST_SORTED = 100_000;
const GOLDEN = 0.6180339887498949;

/** The same in little memory: exact for up to 100,000 values, and from an even sample of them beyond that. */
export function roughQuantile(values: Iterable<number>, fraction: number): number {
  const kept: number[] = [];
  let count = 0;
  for (const value of values) {
    const at = count < MOST_SORTED ? count : Math.floor(count * ((count * GOLDEN) % 1));
    if (at < MOST_SORTED) kept[at] = value;
    count++;
  }
  return quantile(kept, fraction);
}

/** As `map`, but in place, since a column may be 80 MB. */
export function change(values: Float64Array, changed: (value: number, row: number) => number): Float64Array {
  for (let row = 0; row < values.length; row++) values[row] = changed(values[row], row);
  return values;
}
