import { cos, sin } from "../../math/elementary.ts";
import { norm } from "../../math/scalar.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL_HALF, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Forecast, Sighting } from "./predictor.ts";

/** Ticks between imaginary shots: a prime, so that they do not fall into step with a route or a reload. */
const SHOT_INTERVAL = 23;
/** Metres outside the hull at which an imaginary shot earns nothing. A real one that is a little long still hits. */
const NEAR_MISS = 1.5;

type Volley = { due: number; points: (Vec3 | undefined)[] };

/** Fires imaginary shots by several forecasts at once, and keeps each one's recent share of hits. */
export class Scoreboard {
  /** 0 to 1, or null for an entrant none of whose shots has landed. */
  readonly scores: (number | null)[];
  /** Seconds that the imaginary shots fly: as long as the real one last asked about. */
  horizon = 0;
  private readonly landed: number[];
  private inFlight: Volley[] = [];

  /** `memory` is how many shots a score remembers. An entrant with nothing to say gives no forecast. */
  constructor(
    private readonly sighting: Sighting,
    entrants: number,
    private readonly memory: number,
    private readonly forecasts: (horizon: number) => (Forecast | undefined)[],
  ) {
    this.scores = Array(entrants).fill(null);
    this.landed = Array(entrants).fill(0);
  }

  observe(): void {
    const { tick } = this.sighting;
    if (this.inFlight.some((volley) => volley.due <= tick)) {
      for (const volley of this.inFlight) if (volley.due <= tick) this.judge(volley);
      this.inFlight = this.inFlight.filter((volley) => volley.due > tick);
    }
    if (tick % SHOT_INTERVAL !== 0 || this.horizon === 0) return;
    const ticks = Math.ceil(this.horizon * TICKS_PER_SECOND);
    const points = this.forecasts(this.horizon).map((forecast) => forecast?.path(ticks * TICK, vec3()));
    this.inFlight.push({ due: tick + ticks, points });
  }

  private judge({ points }: Volley): void {
    const { position, heading } = this.sighting;
    for (const [entrant, point] of points.entries()) {
      if (!point) continue;
      const x = point.x - position.x;
      const z = point.z - position.z;
      const along = Math.abs(x * sin(heading) + z * cos(heading)) - HULL_HALF.z;
      const across = Math.abs(x * cos(heading) - z * sin(heading)) - HULL_HALF.x;
      const credit = Math.max(0, 1 - norm(Math.max(along, 0), Math.max(across, 0)) / NEAR_MISS);
      const score = this.scores[entrant] ?? 0;
      this.scores[entrant] = score + (credit - score) / Math.min(++this.landed[entrant], this.memory);
    }
  }
}
