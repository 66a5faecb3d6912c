import { addScaled, distance, lerp, scale, type Vec3, vec3 } from "../../math/vec3.ts";
import { type Bearing, type Footprint, type LineOfFire, overlap } from "../../tracking/line-of-fire.ts";

/** A place where the target may be as a shell gets there. `weight` is what a hit there is worth. */
export type Possibility = Footprint & { point: Vec3; weight: number };

/** A shell's burst does harm within `radius` metres of a target's centre. It is `beyond` where the shell was aimed. */
export type Blast = { radius: number; beyond: Vec3 };

type Aim = Bearing & { point: Vec3; worth: number };

/** What a burst right beside the target is worth, as a fraction of a direct hit. */
const BLAST_WORTH = 0.8;
/** It tries this many of the heaviest possibilities, and halfway between each two of so many. It refines its few best aims. */
const TRIED = 32;
const PAIRED = 6;
const REFINED = 4;
const REFINEMENTS = 3;

const burst = /* @__PURE__ */ vec3();

/** 0 to 1: the harm that a shell at `aim` does to a target that turns out to be at `place`. */
export function harm(aim: Bearing & { point: Vec3 }, place: Footprint & { point: Vec3 }, blast?: Blast): number {
  const direct = overlap(aim, place);
  if (!blast) return direct;
  const nearness = 1 - distance(addScaled(burst, aim.point, blast.beyond, 1), place.point) / blast.radius;
  return direct + (1 - direct) * BLAST_WORTH * Math.max(0, nearness);
}

/** The point at which a shell catches most weight. `convenience` marks an aim down, from 1 towards 0. */
export function bestAim(
  line: LineOfFire,
  places: Possibility[],
  blast: Blast | undefined,
  convenience: (aim: Bearing) => number,
): Aim {
  function aimAt(point: Vec3): Aim {
    const { across, up } = line.bearing(point);
    const aim = { across, up, point, worth: 0 };
    for (const place of places) aim.worth += place.weight * harm(aim, place, blast);
    aim.worth *= convenience(aim);
    return aim;
  }

  /** Moves to the middle of what it catches, for as long as that catches more. */
  function refine(start: Aim): Aim {
    let aim = start;
    for (let round = 0; round < REFINEMENTS; round++) {
      const middle = vec3();
      let caught = 0;
      for (const place of places) {
        const weight = place.weight * harm(aim, place, blast);
        addScaled(middle, middle, place.point, weight);
        caught += weight;
      }
      const next = aimAt(scale(middle, middle, 1 / caught));
      if (!(next.worth > aim.worth)) break;
      aim = next;
    }
    return aim;
  }

  const heaviest = [...places].sort((a, b) => b.weight - a.weight).slice(0, TRIED);
  const between = heaviest
    .slice(0, PAIRED)
    .flatMap(({ point }, index) => heaviest.slice(0, index).map((other) => lerp(vec3(), point, other.point, 0.5)));
  const byWorth = (a: Aim, b: Aim): number => b.worth - a.worth;
  const tried = [...heaviest.map(({ point }) => point), ...between].map(aimAt).sort(byWorth);
  return tried.slice(0, REFINED).map(refine).sort(byWorth)[0];
}
