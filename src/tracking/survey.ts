import type { Battlefield } from "../gunner/battlefield.ts";
import { headingOf, quat } from "../math/quat.ts";
import { wrapAngle } from "../math/scalar.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import { SURPRISE_TAKEN } from "./alpha-beta-filter.ts";
import type { Track } from "./track.ts";

// A row, in the units of `Sighting`.
const HEADING = 0;
const TURN_RATE = 1;
const SPEED = 2;
const ACCELERATION = 3;
const TOP_SPEED = 4;
const STRIDE = 5;

const rotation = quat();

/**
 * What a sensor with no noise or delay remembers of every tank. It is the filter of `Feed` with the gains that exact
 * readings give it, which is cheap enough to run on all, so a track need be filled in only when it is asked for.
 */
export class Survey {
  private readonly rows: Float64Array;
  private readonly seen: Uint8Array;

  constructor(private readonly field: Battlefield) {
    this.rows = new Float64Array(field.tanks.count * STRIDE);
    this.seen = new Uint8Array(field.tanks.count);
  }

  observe(): void {
    const { rows, seen } = this;
    const { tanks } = this.field;
    for (let tank = 0; tank < seen.length; tank++) {
      if (!tanks.isPresent(tank)) continue;
      const at = tank * STRIDE;
      const speed = tanks.speed(tank);
      if (seen[tank] === 0) {
        seen[tank] = 1;
        rows[at + HEADING] = headingOf(tanks.rotation(tank, rotation));
      } else {
        const turned = tanks.turned(tank);
        const gained = speed - rows[at + SPEED];
        rows[at + HEADING] += turned;
        rows[at + TURN_RATE] = smooth(rows[at + TURN_RATE], turned * TICKS_PER_SECOND);
        rows[at + ACCELERATION] = smooth(rows[at + ACCELERATION], gained * TICKS_PER_SECOND);
      }
      rows[at + SPEED] = speed;
      if (Math.abs(speed) > rows[at + TOP_SPEED]) rows[at + TOP_SPEED] = Math.abs(speed);
    }
  }

  /** Brings a track up to this tick. */
  fill(track: Track, tank: number): void {
    const { rows } = this;
    const { tanks, tick } = this.field;
    if (track.tick === tick || !tanks.isPresent(tank)) return;
    const at = tank * STRIDE;
    track.tick = tick;
    tanks.position(tank, track.position);
    tanks.velocity(tank, track.velocity);
    // The sum of the turns only counts the whole ones.
    track.heading = rows[at + HEADING] + wrapAngle(headingOf(tanks.rotation(tank, rotation)) - rows[at + HEADING]);
    track.turnRate = rows[at + TURN_RATE];
    track.speed = rows[at + SPEED];
    track.acceleration = rows[at + ACCELERATION];
    track.topSpeed = rows[at + TOP_SPEED];
  }
}

/** A rate that dies away is put to zero before it becomes a subnormal number, which some processors are slow with. */
function smooth(rate: number, latest: number): number {
  const smoothed = rate + SURPRISE_TAKEN * (latest - rate);
  return Math.abs(smoothed) < 1e-12 ? 0 : smoothed;
}
