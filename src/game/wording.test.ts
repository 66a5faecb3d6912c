import { expect, test } from "vitest";
import { vec3 } from "../math/vec3.ts";
import { callMiss } from "./wording.ts";

// The gun is at the origin, and the target 100 m along +z, facing +x.
test.each([
  [vec3(-4, 0, 0), 8, "4 m behind"],
  [vec3(4, 0, 0), 8, "4 m ahead"],
  [vec3(4, 0, 0), -5, "4 m behind"],
  [vec3(1, 0, -6), 8, "6 m short"],
  [vec3(0, 2, 0), 8, "2 m long"],
  [vec3(3, 0, 0), 0, "3 m right"],
  [vec3(-0.2, 0, 0), 0, "1 m left"],
])("a shell at %j from a hull doing %i m/s is %s", ({ x, y, z }, speed, call) => {
  const miss = { distance: Math.hypot(x, y, z), hull: vec3(0, 1, 100), shell: vec3(x, 1 + y, 100 + z) };
  expect(callMiss(miss, vec3(), Math.PI / 2, speed)).toBe(call);
});
