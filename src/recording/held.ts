import { counted } from "../io/plural.ts";
import { distanceBetween, quantile, STRIDE } from "./recording.ts";
import type { MoverSamples } from "./tracks.ts";

/** A steady beat takes this many changes to show, and this fraction of them must keep to it. */
const BEAT = { changes: 10, fraction: 0.8 };

/**
 * A logger that writes faster than its receiver repeats each position until the next, which would pass for stopping and
 * leaping. That shows as changes on a steady beat. The repeats go, but for those of a real stop, which outlasts the beat.
 */
export function dropHeldPositions(tracks: MoverSamples[], notes: string[]): void {
  let dropped = 0;
  for (const track of tracks) {
    const { samples } = track;
    const count = samples.length / STRIDE;
    const changes = [0];
    for (let row = 1; row < count; row++)
      if (distanceBetween(samples, STRIDE * (row - 1), STRIDE * row) > 0) changes.push(row);
    if (changes.length < BEAT.changes || changes.length > 0.6 * count) continue;
    const runs = changes.map((row, index) => (changes[index + 1] ?? count) - row);
    const beat = quantile(runs, 0.5);
    if (runs.filter((run) => run > 1 && Math.abs(run - beat) <= 1 + beat / 10).length < BEAT.fraction * runs.length)
      continue;
    const kept = changes.flatMap((row, index) =>
      Array.from({ length: Math.max(1, Math.round(runs[index] / beat)) }, (_, beats) => row + beats * beat),
    );
    track.samples = Float64Array.from(
      { length: STRIDE * kept.length },
      (_, at) => samples[STRIDE * kept[Math.floor(at / STRIDE)] + (at % STRIDE)],
    );
    dropped += count - kept.length;
  }
  if (dropped > 0) notes.push(`Left out ${counted(dropped, "row")} in which the logger held the last position.`);
}
