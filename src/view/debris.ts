import { Quaternion } from "@babylonjs/core/Maths/math.vector";
import { lerp, type Vec3, vec3 } from "../math/vec3.ts";
import { DEBRIS_STRIDE, DebrisField } from "../protocol/cover.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";

const vectorAt = (rows: Float32Array, at: number): Vec3 => vec3(rows[at], rows[at + 1], rows[at + 2]);

/** One row of `Frame.debris`, between two ticks. */
export type DrawnDebris = {
  id: number;
  section: number;
  size: Vec3;
  position: Vec3;
  rotation: Quaternion;
  timeLeft: number;
};

export function debrisAt({ frame: { debris }, frameHistory, time }: InterpolatedFrame): DrawnDebris[] {
  const next = frameHistory.at(time + 1).debris;
  let later = 0;
  return Array.from({ length: debris.length / DEBRIS_STRIDE }, (_, row) => {
    const at = row * DEBRIS_STRIDE;
    const id = debris[at + DebrisField.id];
    while (next[later + DebrisField.id] < id) later += DEBRIS_STRIDE;
    const [rows, to] = next[later + DebrisField.id] === id ? [next, later] : [debris, at];
    const [from, until] = [vectorAt(debris, at + DebrisField.position), vectorAt(rows, to + DebrisField.position)];
    const turns = [
      Quaternion.FromArray(debris, at + DebrisField.rotation),
      Quaternion.FromArray(rows, to + DebrisField.rotation),
    ];
    return {
      id,
      section: debris[at + DebrisField.section],
      size: vectorAt(debris, at + DebrisField.size),
      position: lerp(from, from, until, time % 1),
      rotation: Quaternion.Slerp(turns[0], turns[1], time % 1),
      timeLeft: debris[at + DebrisField.timeLeft],
    };
  });
}

/**
 * Visits each tower that has hit the ground in the last `seconds`, with the places of the chunks that it broke into.
 * No event tells of it: they are the chunks that appear on a tick when their section did not collapse.
 */
export function recallLandings(
  { frameHistory, time }: InterpolatedFrame,
  seconds: number,
  visit: (section: number, chunks: Vec3[], age: number) => void,
): void {
  frameHistory.recallFrames(time, seconds, ({ debris, tick }, age) => {
    const before = frameHistory.at(tick - 1);
    const newest = before.debris[before.debris.length - DEBRIS_STRIDE + DebrisField.id];
    const landed = new Map<number, Vec3[]>();
    for (let at = debris.length - DEBRIS_STRIDE; debris[at + DebrisField.id] > newest; at -= DEBRIS_STRIDE) {
      const section = debris[at + DebrisField.section];
      if (before.sections[section] === 0)
        landed.set(section, [...(landed.get(section) ?? []), vectorAt(debris, at + DebrisField.position)]);
    }
    for (const [section, chunks] of landed) visit(section, chunks, age);
  });
}
