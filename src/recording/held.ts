import { counted } from "../io/plural.ts";
import { distanceBetween, roughQuantile, STRIDE } from "./recording.ts";
import type { MoverSamples } from "./tracks.ts";

/** A steady beat takes this many changes to show, and this fraction of them must keep to it. */
const BEAT = { changes: 10, fraction: 0.8 };

/** How many rows each position stands for, in order. */
function* runsOf(samples: Float64Array): Generator<number> {
  let from = 0;
  for (let at = STRIDE; at <= samples.length; at += STRIDE) {
    if (at < samples.length && distanceBetween(samples, from, at) === 0) continue;
    yield (at - from) / STRIDE;
    from = at;
  }
}

/**
 * A logger that writes faster than its receiver repeats each position until the next, which would pass for stopping and
 * leaping. That shows as changes on a steady beat. The repeats go, but for those of a real stop, which outlasts the beat.
 */
export function dropHeldPositions(tracks: MoverSamples[], notes: string[]): void {
  let dropped = 0;
  for (const track of tracks) {
    const { samples } = track;
    const count = samples.length / STRIDE;
    const beat = roughQuantile(runsOf(samples), 0.5);
    let [changes, steady] = [0, 0];
    for (const run of runsOf(samples)) {
      changes++;
      steady += Number(run > 1 && Math.abs(run - beat) <= 1 + beat / 10);
    }
    if (changes < BEAT.changes || changes > 0.6 * count || steady < BEAT.fraction * changes) continue;
    // The rows that stay move up, over those that have been passed.
    let [row, kept] = [0, 0];
    for (const run of runsOf(samples)) {
      for (let beats = 0; beats < Math.max(1, Math.round(run / beat)); beats++) {
        const from = STRIDE * (row + beats * beat);
        samples.copyWithin(STRIDE * kept++, from, from + STRIDE);
      }
      row += run;
    }
    track.samples = samples.subarray(0, STRIDE * kept);
    dropped += count - kept;
  }
  if (dropped > 0) notes.push(`Left out ${counted(dropped, "row")} in which the logger held the last position.`);
}
