import { scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { Shooter } from "../../tracking/line-of-fire.ts";
import type { Track } from "../../tracking/track.ts";
import type { GunnerContext } from "../context.ts";
import { HitCap } from "./hit-cap.ts";

/** The gap between a target and the narrowest miss, as a fraction of its radius. */
const MARGIN = 0.35;

/** From a target to where the coming shell is to pass: nowhere, or just clear of it and of the blast. */
export function missOffset(context: GunnerContext, track: Track, shooter: Shooter, isWatched: boolean): Readonly<Vec3> {
  const { maxHitRate = 1, splashRadius, shellRadius } = context.tactics;
  if (!isWatched) context.hitCap ??= new HitCap(context.random);
  const { hitCap } = context;
  const width = maxHitRate < 1 && hitCap?.widthOfMiss(maxHitRate);
  if (!(hitCap && width)) return ZERO;
  const line = shooter.lineOfFire();
  const { radius } = track.shape;
  const { halfWidth } = line.footprint(line.aim, track.velocity);
  const metres = Math.max(halfWidth, radius) + shellRadius + splashRadius + MARGIN * radius * width;
  return scale(vec3(), line.right, hitCap.side * metres);
}
