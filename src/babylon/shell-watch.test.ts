import { Logger } from "@babylonjs/core/Misc/logger.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

/** The warnings of 12 s in which two towers lob shells that `spoil` has had a hand in. */
function warningsWith(spoil, options = { overlay: true }) {
  const warn = vi.spyOn(Logger, "Warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const range = new Range(GunnerBehavior);
  const targets = [range.ball()];
  const onFire = (shot) => {
    const flash = range.node("flash", shot.start.clone());
    range.scene.onAfterRenderObservable.addOnce(() => flash.dispose());
    spoil(range.spawn(shot), shot);
  };
  for (const tower of [range.tower, range.node("other", v(9, 2, 0))])
    range.gunner({ speed: 25, reload: 3, targets: () => targets, onFire, ...options }, tower);
  range.run(12);
  expect(range.shots.length).toBeGreaterThan(6);
  return warn.mock.calls.map(([message]) => message);
}

test.each([
  ["gravity", (body) => body.setGravityFactor(2), /gravity of 19\.6/],
  ["damping", (body) => body.setLinearDamping(0.3), /linearDamping/],
  ["speed", (body, shot) => body.setLinearVelocity(shot.velocity.scale(1.2)), /speed/],
])("with the overlay on, a wrong %s is told once for the scene", (_, spoil, words) => {
  expect(warningsWith(spoil)).toEqual([expect.stringMatching(words)]);
});

test("sound shells are not blamed", () => {
  expect(warningsWith(() => {})).toEqual([]);
});

test("with the overlay off, no shell is watched", () => {
  expect(warningsWith((body) => body.setGravityFactor(2), {})).toEqual([]);
});
