import type { Solution } from "../ballistics/shot.ts";
import { toRadians } from "../math/scalar.ts";
import { dot, length, subtract, vec3 } from "../math/vec3.ts";
import { Silhouette } from "../tracking/silhouette.ts";
import type { GunnerContext } from "./context.ts";
import type { Expectation } from "./expectation.ts";

const silhouette = /* @__PURE__ */ new Silhouette();
const muzzle = /* @__PURE__ */ vec3();
const offset = /* @__PURE__ */ vec3();

/** 0 to 1: the chance of a direct hit, from how such forecasts have turned out and from the gunner's own errors. */
export function hitChance<Unit>(
  { tactics, mount }: GunnerContext<Unit>,
  expectation: Expectation<Unit>,
  shot: Solution,
): number {
  const { forecaster, odds } = expectation;
  if (!(forecaster && odds)) return 0;
  const aimed = expectation.aimedShot(shot);
  const byForecast = odds.chance(forecaster.track, aimed);
  subtract(muzzle, shot.velocity, mount.velocity);
  const scatter = toRadians(tactics.dispersion) * length(muzzle) * shot.time;
  // Scatter in elevation is across the launch, and only its part across the arrival takes a shell off the target.
  const alignment = Math.abs(dot(muzzle, aimed.arrival)) / (length(muzzle) * length(aimed.arrival) || 1);
  subtract(offset, shot.point, aimed.point);
  const byAim = silhouette.of(forecaster.track, aimed.arrival).chanceOfHit(offset, scatter, scatter * alignment);
  // The chances multiply if forecasts are either exact or far out. If their errors are normal, scatter also turns some
  // misses into hits, and the odds against add up. Real targets are in between.
  const both = byForecast * byAim;
  return both > 0 ? (both + both / (byForecast + byAim - both)) / 2 : 0;
}
