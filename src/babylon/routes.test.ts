// @module-tag slow
import { describe, expect, test } from "vitest";
import { FRAME_RATES, ROUTES } from "../gunner/testing/routes.ts";
import { GunnerBehavior } from "./index.ts";
import { routeTrial } from "./testing/range.ts";

describe.each(Object.keys(FRAME_RATES))("at %s, with Havok flying the shells", (rate) => {
  test.each(Object.keys(ROUTES))("once auto has learned the route %s, every shot hits", (route) => {
    const result = routeTrial(GunnerBehavior, ROUTES[route], FRAME_RATES[rate]());
    if (process.env.FIGURES) console.log(rate, route, result);
    expect(result.shots).toBeGreaterThan(20);
    expect(result.rate).toBe(1);
  });
});
