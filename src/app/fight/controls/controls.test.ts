import { expect, test } from "vitest";
import { wrapAngle } from "../../../math/scalar.ts";
import { advance } from "../../../sim/drivers/driver.ts";
import { manualDriver } from "../../../sim/drivers/manual.ts";
import { InputState } from "../../input/input-state.ts";
import { UpgradeChoice } from "../upgrade-choice.ts";
import { driveAsTank, driveByCamera, moveSight } from "./twin-stick.ts";

test("keys that came up unreported under Cmd do not stick", () => {
  const input = new InputState();
  input.press("KeyW", "forward");
  input.takeControls();
  input.release("ShiftLeft");
  expect(input.takeControls().throttle).toBe(1);
  input.release("MetaLeft");
  expect(input.takeControls().throttle).toBe(0);
});

test.each([0, 0.8, 1.6, 2.2, 2.6, 3.1, -1.2, -2.8])(
  "the player's tank soon travels the way that the stick points, %d radians from its nose",
  (off) => {
    const [cameraYaw, heading] = [1, -2];
    const wanted = heading + off;
    const stick = { x: Math.sin(wanted - cameraYaw), y: -Math.cos(wanted - cameraYaw) };
    const pose = { x: 0, z: 0, heading, speed: 0 };
    let drive = { throttle: 0, steer: 0 };
    const driver = manualDriver({ start: pose, gradeAhead: () => 0 }, () => drive);
    for (let tick = 0; tick < 210; tick++) {
      // A command is some ticks old when the sim gets it.
      if (tick % 4 === 0) drive = driveByCamera(stick, cameraYaw, pose.heading, drive.throttle < 0);
      driver.steer(pose);
      advance(pose, driver.controls);
    }
    expect(Math.abs(wrapAngle(pose.heading + (pose.speed < 0 ? Math.PI : 0) - wanted))).toBeLessThan(0.05);
    if (Math.abs(off) > 2.4) expect(pose.speed).toBeLessThan(-7.5);
    else expect(pose.speed).toBeGreaterThan(7.5);
  },
);

test("driven like a tank, a diagonal is nearly full speed and full lock", () => {
  const { throttle, steer } = driveAsTank({ x: -Math.SQRT1_2, y: -Math.SQRT1_2 });
  expect(throttle).toBeGreaterThan(0.9);
  expect(steer).toBeLessThan(-0.9);
});

function sweep(stick, { frames = 10, isSnapped = false, seconds = 0.3, ...settings } = {}) {
  let moved = { pointer: { x: 0.5, y: 0.5 } };
  for (let frame = 0; frame < frames; frame++) {
    const context = { seconds: seconds / frames, aspect: 2, isSnapped };
    moved = moveSight(moved.pointer, stick, { aimSpeed: 1, invertsAim: false, ...settings }, context);
  }
  return { x: moved.pointer.x - 0.5, y: moved.pointer.y - 0.5, turn: moved.turn };
}

test("the stick moves the sight alike at any frame rate, finely for a slight tilt, and more slowly on a path", () => {
  const right = { x: 1, y: 0 };
  const full = sweep(right).x;
  expect(sweep(right, { frames: 43 }).x).toBeCloseTo(full, 9);
  expect(sweep({ x: 0.3, y: 0 }).x / full).toBeLessThan(0.1);
  expect(sweep(right, { isSnapped: true }).x / full).toBeCloseTo(0.55);
  expect(sweep(right, { aimSpeed: 2 }).x / full).toBeCloseTo(2);
  expect([false, true].map((invertsAim) => Math.sign(sweep({ x: 0, y: -1 }, { invertsAim }).y))).toEqual([-1, 1]);
});

test("the sight stays on the screen, and turns the camera only while it is pushed against the side", () => {
  expect([sweep({ x: -1, y: 0 }).turn, sweep({ x: -1, y: 0 }, { seconds: 5 })]).toEqual([
    0,
    { x: expect.closeTo(-0.47), y: 0, turn: -1 },
  ]);
  const context = { seconds: 0.1, aspect: 2, isSnapped: false };
  expect(moveSight({ x: 1, y: 0.5 }, { x: 0, y: 0 }, { aimSpeed: 1 }, context).turn).toBe(0);
});

test("an upgrade is offered once, and is sent until the sim has taken it", () => {
  const choice = new UpgradeChoice();
  const offered = { outcome: null, wave: 2, offer: ["armour", "engine"], upgrades: [] };
  const stateAt = (status) => [choice.isOpen(status), choice.pending(status)];
  expect(stateAt(offered)).toEqual([true, undefined]);
  choice.choose("engine", offered);
  expect(stateAt(offered)).toEqual([false, "engine"]);
  expect(stateAt({ ...offered, offer: [], upgrades: ["engine"] })).toEqual([false, undefined]);
  expect(stateAt({ ...offered, upgrades: ["engine"] })).toEqual([true, undefined]);
});
