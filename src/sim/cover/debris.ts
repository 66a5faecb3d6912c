import { nearestInBox } from "../../math/box.ts";
import { rotate, unrotate } from "../../math/quat.ts";
import { createRandom } from "../../math/random.ts";
import { distanceToShape } from "../../math/shape.ts";
import { addScaled, distance, length, scale, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { DEBRIS_STRIDE, DebrisField } from "../../protocol/cover.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Debris, Fall } from "../state/cover.ts";
import { positionOf, toHullFrame } from "../state/motion.ts";
import type { SimState } from "../state/state.ts";
import { isPresent, type Units, unitsNear } from "../state/units.ts";
import type { SimContext } from "../systems/context.ts";
import { hurt } from "../systems/damage.ts";
import { type Fragment, shatter, topples, velocityAt } from "./fragments.ts";

/** Ticks for which a chunk lies about, and for which a tower that is caught on something stays whole. */
const CHUNK_LASTS = 6 * TICKS_PER_SECOND;
const TOWER_LASTS = 5 * TICKS_PER_SECOND;
/** A contact with the ground is dear, so beyond this many pieces the oldest chunks go early. */
const MOST_PIECES = 90;
/** A tower breaks up as it lands: when the upward part of its axis is less than this. */
const LEAST_UPRIGHT = 0.2;
/** A tower, or part of one, takes this much health from a hull that it comes down on at this many m/s or more. */
const CRUSH_DAMAGE = 80;
const CRUSH_SPEED = 2;
/** Metres from a hull within which a piece has met it. It is more than a piece falls in a tick. */
const TOUCHING = 0.5;

const UP = vec3(0, 1, 0);
const nearby: number[] = [];

function add({ state, physics }: SimContext, piece: Fragment, fall: Fall, isWhole: boolean): void {
  const until = state.tick + (isWhole ? TOWER_LASTS : CHUNK_LASTS);
  const debris = { ...piece, id: state.cover.debrisMade++, fall, isWhole, until };
  state.cover.debris.push(debris);
  physics.debris.add(debris);
}

export function addTower(context: SimContext, fall: Fall, tower: Fragment): void {
  add(context, tower, fall, true);
}

export function addChunks(context: SimContext, fall: Fall, whole: Fragment, blast: Vec3): void {
  const random = createRandom(context.state.settings.seed, "debris", fall.section);
  for (const chunk of shatter(whole, blast, random)) add(context, chunk, fall, false);
}

/** Tumbles the debris, lets towers crush what they fall on, and clears away what has lain long enough. */
export function moveDebris(context: SimContext): void {
  const { state, physics } = context;
  const { cover, units, tick } = state;
  if (cover.debris.length === 0) return;
  const near = new Set<number>();
  for (const piece of cover.debris) {
    for (const unit of unitsWithinReach(units, piece)) {
      near.add(unit);
      if (topples(cover.sections[piece.fall.section])) crush(context, piece, unit);
    }
  }
  physics.debris.step(cover.debris, [...near]);

  const excess = cover.debris.length - MOST_PIECES;
  const hasLanded = ({ rotation, fall }: Debris): boolean =>
    rotate(vec3(), rotation, UP).y < LEAST_UPRIGHT || fall.crushed.size > 0;
  const ended = cover.debris.filter(
    (piece, index) => tick >= piece.until || (piece.isWhole ? hasLanded(piece) : index < excess),
  );
  cover.debris = cover.debris.filter((piece) => !ended.includes(piece));
  for (const piece of ended) {
    physics.debris.remove(piece);
    if (piece.isWhole) addChunks(context, piece.fall, piece, ZERO);
  }
}

/** In the order of their turns, since Havok settles contacts in the order of its bodies. */
function unitsWithinReach(units: Units, { position, size }: Fragment): number[] {
  const reach = length(size) / 2 + TOUCHING;
  const isWithin = (unit: number): boolean =>
    isPresent(units, unit) && distance(position, positionOf(units, unit, vec3())) < reach + units.shapes[unit].radius;
  return unitsNear(units, position.x, position.z, reach + units.largestRadius, nearby)
    .filter(isWithin)
    .sort((a, b) => units.ranks[a] - units.ranks[b]);
}

function crush(context: SimContext, piece: Debris, unit: number): void {
  const { units } = context.state;
  const { fall, position, rotation, size } = piece;
  if (fall.crushed.has(unit)) return;
  // From the piece's centre to its point that is nearest the hull's.
  const arm = positionOf(units, unit, vec3());
  unrotate(arm, rotation, subtract(arm, arm, position));
  rotate(arm, rotation, nearestInBox(arm, arm, scale(vec3(), size, 0.5)));
  const onHull = toHullFrame(vec3(), units, unit, addScaled(vec3(), position, arm, 1), "now");
  if (distanceToShape(onHull, units.shapes[unit]) > TOUCHING || length(velocityAt(piece, arm)) < CRUSH_SPEED) return;
  fall.crushed.add(unit);
  hurt(context, unit, CRUSH_DAMAGE, { by: fall.by, shell: -1, crushed: true });
}

/** The debris as a frame has it. */
export function debrisRows({ cover: { debris }, tick }: SimState): Float32Array<ArrayBuffer> {
  const rows = new Float32Array(debris.length * DEBRIS_STRIDE);
  for (const [index, { id, fall, size, position, rotation, until }] of debris.entries()) {
    const row = rows.subarray(index * DEBRIS_STRIDE);
    row[DebrisField.id] = id;
    row[DebrisField.section] = fall.section;
    row.set([size.x, size.y, size.z], DebrisField.size);
    row.set([position.x, position.y, position.z], DebrisField.position);
    row.set([rotation.x, rotation.y, rotation.z, rotation.w], DebrisField.rotation);
    row[DebrisField.timeLeft] = (until - tick) * TICK;
  }
  return rows;
}
