import type { Path } from "../../ballistics/options.ts";
import { clamp, norm, toDegrees, toRadians } from "../../math/scalar.ts";
import { addScaled, scale, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { type Bearing, type LineOfFire, overlap } from "../../tracking/line-of-fire.ts";
import type { Mark, Outcome } from "../../tracking/predictors/predictor.ts";
import type { Track } from "../../tracking/track.ts";
import type { GunnerContext } from "../context.ts";
import { type Blast, bestAim, harm, type Possibility } from "./best-aim.ts";

/** An aim that was chosen among a forecast's outcomes. `caught` is the fraction of their weight that a direct hit takes. */
export type Spread = { path: Path; caught: number; marks: Mark[] };

/** Where the target is at a time, if it takes a path. */
type Placing = (path: Path, time: number, out: Vec3) => Vec3;

/** What is left of an outcome that another shell covers. If that shell covers them all, they keep their ratios. */
const LEAST_OPEN = 0.02;
/** An aim is worth half if the turn to it holds the shot up for this many reloads, or far fewer once the shot is late. */
const PATIENCE = { reloads: 0.7, lateness: 0.03 };
/** Seconds of turning that cost nothing, since a frame or so must pass anyway. */
const GRACE = 0.05;
/** The sine of the least angle at which a shell that misses is counted on to burst on the ground nearby. */
const LEAST_DROP = 0.1;

/** A shell closes a little more than it catches, or the next would crowd beside it, where the forecast is too sure. */
const leftOpen = (harm: number): number => clamp(1.1 - 3 * harm, LEAST_OPEN, 1);

function blastOf({ tactics }: GunnerContext, { shape, grounded }: Track, line: LineOfFire): Blast | undefined {
  if (tactics.splashRadius === 0) return undefined;
  const overshoot = (shape.half.y * line.dropCosine) / Math.max(line.dropSine, LEAST_DROP);
  return { radius: tactics.splashRadius + shape.half.x, beyond: grounded ? scale(vec3(), line.away, overshoot) : ZERO };
}

/** 0 to 1: how far a path is left open by the team's shells in the air, if those that catch it would be enough. */
function openness(context: GunnerContext, target: number, track: Track): (placeAt: Path) => number {
  const { field, tactics } = context;
  const needed = tactics.coveringFire ? 0 : field.health(target);
  const shells = (tactics.coveringFire === false ? [] : field.incoming.at(target, field.time)).flatMap(
    ({ line, damage }) => {
      if (!line || damage < needed) return [];
      return { line, aim: { ...line.bearing(line.aim), point: line.aim }, blast: blastOf(context, track, line) };
    },
  );
  return (placeAt) =>
    shells.reduce((open, { line, aim, blast }) => open * leftOpen(harm(aim, line.meet(placeAt), blast)), 1);
}

/** Marks down an aim that the turret would reach late, or a forecast that keeps changing its mind would stop the fire. */
function convenience({ field, tactics, turret, mount, reloadState }: GunnerContext, line: LineOfFire) {
  const barrel = turret.direction(vec3(), mount.rotation);
  const level = norm(barrel.x, barrel.z) || 1;
  const laid = (barrel.x * line.right.x + barrel.z * line.right.z) / level;
  const faces = barrel.x * line.away.x + barrel.z * line.away.z > 0;
  const spare = reloadState.loadedAt - field.time;
  const cycle = Math.max(reloadState.isInBurst(field.time) ? 0 : tactics.reload, line.flight / 2);
  const lateness = Math.min(Math.max(0, -spare) / cycle, 10 * PATIENCE.lateness);
  const patience = (PATIENCE.reloads * cycle) / (1 + lateness / PATIENCE.lateness);
  return ({ across }: Bearing): number => {
    const turning = faces ? toDegrees(Math.abs(across / line.range - laid)) / tactics.turnRate : 0;
    return 1 / (1 + (Math.max(0, turning - Math.max(GRACE, spare)) / patience || 0));
  };
}

/** Aims where a shell catches most of the weight that the team's other shells leave open. */
export function aimAmong(
  outcomes: Outcome[],
  context: GunnerContext,
  target: number,
  track: Track,
  line: LineOfFire,
  place: Placing,
): Spread | undefined {
  const total = outcomes.reduce((sum, { weight }) => sum + weight, 0);
  if (!(total > 0 && total < Infinity)) return undefined;
  const open = openness(context, target, track);
  const scatter = toRadians(context.tactics.dispersion) * line.range;
  const places = outcomes.map(({ path, weight }) => {
    const placeAt: Path = (time, out) => place(path, time, out);
    const { across, up, halfWidth, halfHeight, point, time } = line.meet(placeAt);
    const chance = weight / total;
    return { across, up, halfWidth, halfHeight, point, time, path, chance, weight: chance * open(placeAt) };
  });
  const blurred = (each: Possibility): Possibility => ({
    ...each,
    halfWidth: norm(each.halfWidth, scatter),
    halfHeight: norm(each.halfHeight, scatter),
  });
  const blast = blastOf(context, track, line);
  const aim = bestAim(line, scatter > 0 ? places.map(blurred) : places, blast, convenience(context, line));
  // It leads by the outcome that it counts on most, bent to pass through the aim.
  let [lead, most, caught, heaviest] = [places[0], 0, 0, 0];
  for (const each of places) {
    const worth = each.weight * harm(aim, each, blast);
    if (worth > most) [lead, most] = [each, worth];
    caught += each.chance * overlap(aim, each);
    heaviest = Math.max(heaviest, each.chance);
  }
  const due = aim.point === lead.point ? lead.time : line.timeAt(aim.point);
  const shift = subtract(vec3(), aim.point, place(lead.path, due, vec3()));
  const horizon = due - track.time;
  return {
    path: (time, out) => addScaled(out, lead.path(time, out), shift, time < horizon ? time / horizon : 1),
    caught,
    marks: places.map(({ point, chance }) => ({ point, weight: chance / heaviest })),
  };
}
