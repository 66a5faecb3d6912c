import { norm } from "../../math/scalar.ts";
import { distanceSquared, set, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";

// Where a blast catches most enemies, as they will stand when the shell lands.

/** The fraction of the blast's radius that counts, since it does next to no harm at its very edge. */
const WELL_WITHIN = 0.98;

const nearby: number[] = [];
const centre = /* @__PURE__ */ vec3();

/** Enemies' places, sorted so that neither a search's cost nor its answer depends on the order of a list. */
export class Crowd {
  /** Where the latest search put the blast. */
  readonly spot: Vec3 = vec3();
  private readonly places: Vec3[] = [];
  private readonly radius: number;

  /** Takes in the enemies that will be within `reach` of a point in `seconds`. */
  constructor({ field, tactics }: GunnerContext, { x, z }: Vec3, reach: number, seconds: number) {
    this.radius = WELL_WITHIN * tactics.splashRadius;
    const furthest = reach + 2 * this.radius + 2 * field.topSpeed * seconds;
    for (const unit of field.near(x, z, furthest, nearby, "enemies")) {
      if (field.side(unit) !== "enemy" || field.isMissile(unit)) continue;
      field.position(unit, centre);
      if (norm(centre.x - x, centre.z - z) <= furthest) this.places.push(field.positionAfter(unit, seconds, vec3()));
    }
    this.places.sort((a, b) => a.x - b.x || a.z - b.z || a.y - b.y);
  }

  /** The most that a blast catches together with the enemy at `place`. */
  mostCaught(place: Vec3): number {
    const { radius, spot } = this;
    const neighbours = this.within(place, 2 * radius);
    const caughtAt = (point: Vec3): Vec3[] =>
      neighbours.filter((each) => distanceSquared(each, point) <= radius * radius);
    let most = 0;
    // A pack's middle may be empty, as a ring's is, so the blast is also tried there and then drawn to what it catches.
    for (let caught of [caughtAt(place), neighbours]) {
      for (let round = 0; round < 3 && caught.length > 0; round++) {
        caught = caughtAt(middleOf(caught, round === 0, centre));
        if (caught.length <= most || distanceSquared(centre, place) > radius * radius) continue;
        most = caught.length;
        set(spot, centre.x, place.y, centre.z);
      }
    }
    const alone = caughtAt(place).length;
    if (alone > most) set(spot, place.x, place.y, place.z);
    return Math.max(most, alone);
  }

  private within(place: Vec3, reach: number): Vec3[] {
    const { places } = this;
    let first = 0;
    for (let last = places.length; first < last; ) {
      const middle = (first + last) >> 1;
      if (places[middle].x < place.x - reach) first = middle + 1;
      else last = middle;
    }
    const found: Vec3[] = [];
    for (; first < places.length && places[first].x <= place.x + reach; first++)
      if (distanceSquared(places[first], place) <= reach * reach) found.push(places[first]);
    return found;
  }
}

/** The middle of the box round some points, or else their mean. */
function middleOf(points: Vec3[], ofBox: boolean, out: Vec3): Vec3 {
  for (const axis of ["x", "y", "z"] as const) {
    let [least, most, sum] = [Infinity, -Infinity, 0];
    for (const { [axis]: value } of points)
      [least, most, sum] = [Math.min(least, value), Math.max(most, value), sum + value];
    out[axis] = ofBox ? (least + most) / 2 : sum / points.length;
  }
  return out;
}

/** From a target to the best spot for a shell that flies `seconds`. */
export function findSpot(context: GunnerContext, target: number, seconds: number): Readonly<Vec3> {
  const crowd = new Crowd(context, context.field.position(target, vec3()), 0, seconds);
  const place = context.field.positionAfter(target, seconds, vec3());
  return crowd.mostCaught(place) > 1 ? subtract(place, crowd.spot, place) : ZERO;
}
