import type { Solution } from "../ballistics/shot.ts";
import { toRadians } from "../math/scalar.ts";
import { dot, length, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import type { HitChance } from "../tracking/hit-odds.ts";
import { Silhouette } from "../tracking/silhouette.ts";
import type { GunnerContext } from "./context.ts";
import type { Expectation } from "./expectation.ts";

const silhouette = /* @__PURE__ */ new Silhouette();
const muzzle = /* @__PURE__ */ vec3();
const offset = /* @__PURE__ */ vec3();

export const NO_CHANCE: HitChance = { total: 0, byForecast: 0 };
const CERTAIN: HitChance = { total: 1, byForecast: 1 };

/**
 * It comes from how such forecasts have turned out, and from the gunner's own errors. A shot that is put on a `spot`
 * beside its target on purpose is judged as if the target were there.
 */
export function hitChance(
  { tactics, mount }: GunnerContext,
  expectation: Expectation,
  shot: Solution,
  spot: Vec3,
): HitChance {
  const { forecaster, odds } = expectation;
  if (!forecaster) return NO_CHANCE;
  if (!odds && tactics.dispersion === 0 && tactics.rangingError === 0 && expectation.miss === ZERO) return CERTAIN;
  const aimed = expectation.aimedShot(shot);
  const byForecast = odds?.chance(aimed) ?? 1;
  subtract(muzzle, shot.velocity, mount.velocity);
  const scatter = toRadians(tactics.dispersion) * length(muzzle) * shot.time;
  // Scatter in elevation is across the launch, and only its part across the arrival takes a shell off the target.
  const alignment = Math.abs(dot(muzzle, aimed.arrival)) / (length(muzzle) * length(aimed.arrival) || 1);
  subtract(offset, subtract(offset, shot.point, spot), aimed.point);
  const byAim = silhouette
    .of(forecaster.track, aimed.arrival)
    .chanceOfHit(offset, scatter, tactics.isFlat ? 0 : scatter * alignment);
  // The chances multiply if forecasts are either exact or far out. If their errors are normal, scatter also turns some
  // misses into hits, and the odds against add up. Real targets are in between.
  const both = byForecast * byAim;
  return { total: both > 0 ? (both + both / (byForecast + byAim - both)) / 2 : 0, byForecast };
}
