import { log } from "../../../math/elementary.ts";
import { clamp } from "../../../math/scalar.ts";
import type { Vec3 } from "../../../math/vec3.ts";
import { TRAITS } from "./situation.ts";
import type { Passage } from "./wave-log.ts";

/** A real shell's wave. `aim` is the guess factor that it was fired at, and `heading` is its wave's. */
export type Volley = Passage & { aim: number; heading: Vec3 };

/** The latest real waves at one target, and the latest that hit it. The newest is first. */
export type Exchanges = { volleys: Volley[]; hits: Volley[] };

/** A map of where something has happened. Each older one counts `kept` times the next; with `alike`, only like moments do. */
type Tilt = { of: keyof Exchanges; at: "aim" | "visit"; kept: number; alike: boolean };

/** What a target that learns may be avoiding, or one with habits may be repeating. */
const TILTS: Tilt[] = [
  { of: "hits", at: "aim", kept: 0.6, alike: false },
  { of: "hits", at: "aim", kept: 0.98, alike: false },
  { of: "hits", at: "aim", kept: 0.93, alike: true },
  { of: "volleys", at: "visit", kept: 0.7, alike: false },
  { of: "volleys", at: "visit", kept: 0.97, alike: true },
  { of: "volleys", at: "aim", kept: 0.85, alike: false },
  { of: "volleys", at: "aim", kept: 0.9, alike: true },
];

export const TILT_COUNT = TILTS.length;

/** Guess factors are mapped at this many steps, out to this far each way. */
const STEPS = 32;
const FURTHEST = 1.1;
const STEP = (2 * FURTHEST) / STEPS;
/** The guess factors over which one event spreads, each way. */
const BLUR = 0.16;
/** The part of each map that is even, so that an empty place has a finite logarithm. */
const EVEN = 0.25;
/** The traits that surfers commonly sort their hits by, and the difference in each that halves a likeness. */
const SORTED_BY = { pace: 0.25, flight: 0.3, acceleration: 1, roomAhead: 0.7 };
const SORTING = /* @__PURE__ */ TRAITS.flatMap((name, trait) =>
  name in SORTED_BY ? { trait, span: SORTED_BY[name as keyof typeof SORTED_BY] } : [],
);

function likeness(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let gap = 0;
  for (const { trait, span } of SORTING) gap += Math.abs(a[trait] - b[trait]) / span;
  return 1 / (1 + gap * gap);
}

/** Gives each tilt's map, as the logarithm of its density at each step. */
export function mapTilts(exchanges: Exchanges, traits: number[]): Float64Array[] {
  return TILTS.map(({ of, at, kept, alike }) => {
    const map = new Float64Array(STEPS + 1);
    let [share, total] = [1, 0];
    for (const volley of exchanges[of]) {
      const weight = alike ? share * likeness(volley.traits, traits) : share;
      const middle = (at === "aim" ? volley.aim : volley.mean.x) + FURTHEST;
      for (let step = 0; step <= STEPS; step++) {
        const gap = (step * STEP - middle) / BLUR;
        map[step] += weight / (1 + gap * gap);
      }
      total += weight;
      share *= kept;
      if (share < 0.02) break;
    }
    return map.map((sum) => log(1 + sum / (EVEN * (total + 0.2))));
  });
}

export function readTilt(map: Float64Array, factor: number): number {
  const place = clamp((factor + FURTHEST) / STEP, 0, STEPS - 1e-9);
  const step = Math.floor(place);
  return map[step] + (map[step + 1] - map[step]) * (place - step);
}
