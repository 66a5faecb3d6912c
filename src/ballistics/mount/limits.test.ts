import { expect, test } from "vitest";
import { anglesOf, solveTurning } from "../index.ts";

const origin = { x: 0, y: 2, z: 0 };
const at = (degrees, y = 2) => ({
  x: 50 * Math.sin((degrees * Math.PI) / 180),
  y,
  z: 50 * Math.cos((degrees * Math.PI) / 180),
});
const aim = (target, turret) =>
  solveTurning({
    solver: "exact",
    origin,
    speed: 200,
    target,
    turret: { yaw: 0, elevation: 0, turnRate: 20, ...turret },
  });

test("a shot outside a turret's limits is refused", () => {
  expect(anglesOf(aim({ position: at(0, -60) }, {})).elevation).toBeLessThan(-50);
  expect(aim({ position: at(0, -60) }, { elevationLimits: [-10, 80] })).toMatchObject({ reason: "unreachable" });
  expect(aim({ position: at(70) }, { yawLimits: [-60, 60] })).toMatchObject({ reason: "unreachable" });
});

test("limits are in the mount's frame", () => {
  const rotation = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };
  expect(aim({ position: at(130) }, { yawLimits: [-60, 60], rotation }).delay).toBeCloseTo(2, 6);
});

test("a limited turret takes the way round that exists", () => {
  expect(aim({ position: at(-160) }, { yaw: 160 }).delay).toBeCloseTo(2, 6);
  expect(aim({ position: at(-160) }, { yaw: 160, yawLimits: [-170, 170] }).delay).toBeCloseTo(16, 6);
  expect(aim({ position: at(-160) }, { yaw: 160, yawLimits: [150, 210] }).delay).toBeCloseTo(2, 6);
});

test("it waits for a target to come inside its limits", () => {
  const shot = aim(
    { position: { x: -150, y: 2, z: 50 }, velocity: { x: 5, y: 0, z: 0 } },
    { yawLimits: [-45, 45], turnRate: 90 },
  );
  expect([anglesOf(shot).yaw, shot.delay + shot.time]).toEqual([expect.closeTo(-45, 6), expect.closeTo(20, 6)]);
});

test("a slow turret meets a fast target as it crosses the barrel", () => {
  const shot = aim({ position: { x: -40, y: 2, z: 20 }, velocity: { x: 30, y: 0, z: 0 } }, { turnRate: 3 });
  expect(shot.delay).toBeLessThan(1.3);
  expect(anglesOf(shot).yaw).toEqual(expect.closeTo(-3 * shot.delay, 6));
});

test("a mount that turns the same way shortens the turn", () => {
  expect(aim({ position: at(90) }, { mountTurnRate: 10 }).delay).toBeCloseTo(3, 6);
});

test.each([{ yawLimits: [60, -60] }, { yawLimits: [-200, 200] }, { elevationLimits: [0, 91] }, { elevationLimits: 5 }])(
  "%j is refused by name",
  (limits) => expect(() => aim({ position: at(0) }, limits)).toThrow(`turret.${Object.keys(limits)[0]} must be`),
);
