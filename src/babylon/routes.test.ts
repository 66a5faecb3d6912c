// @module-tag slow
import { describe, expect, test } from "vitest";
import { FRAME_RATES, ROUTES } from "../gunner/testing/routes.ts";
import { GunnerBehavior } from "./index.ts";
import { routeTrial } from "./testing/range.ts";

/** As the manual asks of a game: Babylon gives physics no more than 0.1 s of a frame. */
const capped = (nextDt) => () => Math.min(nextDt(), 0.1);

describe.each(Object.keys(FRAME_RATES))("at %s, with Havok flying the shells", (rate) => {
  test.each(Object.keys(ROUTES))("once auto has learned the route %s, every shot hits", (route) => {
    const result = routeTrial(GunnerBehavior, ROUTES[route], capped(FRAME_RATES[rate]()));
    if (process.env.FIGURES) console.log(rate, route, result);
    expect(result.shots).toBeGreaterThan(20);
    expect(result.rate).toBe(1);
  });
});

test.each(["fast shuttle", "weave round the gun", "zig-zag round the gun"])(
  "on the route %s, a target that runs ahead of physics in every hitch is still hit 95 times in 100",
  (route) => {
    const { shots, rate } = routeTrial(GunnerBehavior, ROUTES[route], FRAME_RATES["an uneven rate"]());
    expect(shots).toBeGreaterThan(20);
    expect(rate).toBeGreaterThanOrEqual(0.95);
  },
);
