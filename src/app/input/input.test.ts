import { expect, test } from "vitest";
import { AutoRepeat } from "./auto-repeat.ts";
import { Button, buttonName } from "./buttons.ts";
import { Pad } from "./pad.ts";
import { tiltOf, withDeadZone } from "./stick.ts";
import { WheelSteps } from "./wheel.ts";

const ZONES = { left: 0.2, right: 0.1 };
const gamepad = (index, levels = {}, axes = [0, 0, 0, 0]) => ({
  index,
  id: `pad ${index}`,
  connected: true,
  axes,
  buttons: Array.from({ length: 17 }, (_, button) => ({ value: levels[button] ?? 0 })),
});

test("a dead zone is round: it keeps a stick's direction, and the tilt rises from its edge to 1", () => {
  for (let angle = 0.05; angle < 6.3; angle += 0.3) {
    const at = (tilt) => withDeadZone(tilt * Math.cos(angle), tilt * Math.sin(angle), 0.3);
    expect(tiltOf(at(0.299))).toBe(0);
    expect(tiltOf(at(0.301))).toBeCloseTo(0.0015, 3);
    expect(Math.atan2(at(0.4).y, at(0.4).x)).toBeCloseTo(Math.atan2(Math.sin(angle), Math.cos(angle)), 9);
    // A square gate reads up to 1.41 in its corners.
    expect([tiltOf(at(0.96)), tiltOf(at(1.4))]).toEqual([expect.closeTo(1, 9), expect.closeTo(1, 9)]);
  }
});

test("a trigger that trembles at its threshold is one press", () => {
  const pad = new Pad();
  const pulls = [0, 0.36, 0.33, 0.37, 0.3, 1, 0, 0.5].flatMap(
    (level) => pad.poll([gamepad(0, { [Button.rightTrigger]: level })], ZONES).pressed,
  );
  expect(pulls).toEqual([Button.rightTrigger, Button.rightTrigger]);
});

test("the pad in use is the one last touched, not one that drifts or has a pedal at rest", () => {
  const pad = new Pad();
  const idle = gamepad(0, {}, [0.25, 0, -1, 0]);
  pad.poll([idle, null, gamepad(2)], ZONES);
  pad.poll([gamepad(0, {}, [0.35, 0, -1, 0]), null, gamepad(2)], ZONES);
  expect([pad.inUse, tiltOf(pad.left), tiltOf(pad.right)]).toEqual([false, 0, 0]);
  pad.poll([idle, null, gamepad(2, {}, [0, -1, 0.15, 0])], ZONES);
  expect([pad.inUse, pad.id, pad.left.y]).toEqual([true, "pad 2", -1]);
  expect(pad.right.x).toBeGreaterThan(0);
});

test("unplugging lets go of everything, and is reported only for a pad that was in use", () => {
  const pad = new Pad();
  pad.poll([gamepad(0, { [Button.south]: 1 }, [1, 0, 0, 0]), gamepad(1)], ZONES);
  expect(pad.poll([gamepad(0, { [Button.south]: 1 }, [1, 0, 0, 0]), null], ZONES).isLost).toBe(false);
  expect([pad.poll([null], ZONES).isLost, pad.poll([null], ZONES).isLost]).toEqual([true, false]);
  expect([pad.held, pad.left, pad.inUse]).toEqual([[], { x: 0, y: 0 }, false]);
});

test.each([
  ["Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)", "A RT"],
  ["Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", "Cross R2"],
  ["054c-0ce6-Wireless Controller", "Cross R2"],
  ["Pro Controller (STANDARD GAMEPAD Vendor: 057e Product: 2009)", "B ZR"],
  ["Unknown (Vendor: 1234 Product: 054c)", "A RT"],
])("the buttons of %s are called %s", (id, names) => {
  expect([Button.south, Button.rightTrigger].map((button) => buttonName(button, id)).join(" ")).toBe(names);
});

test("a held direction steps at once, repeats after a pause, and stops when a screen has claimed it", () => {
  const repeat = new AutoRepeat();
  expect([0, 0.2, 0.41, 0.45, 0.53].map((time) => repeat.isDue("up", time))).toEqual([true, false, true, false, true]);
  repeat.stop();
  expect([repeat.isDue("up", 9), repeat.isDue(undefined, 10), repeat.isDue("up", 11)]).toEqual([false, false, true]);
});

const swipe = (sign) =>
  Array.from({ length: 90 }, (_, index) => sign * Math.ceil(Math.min(8 * index + 2, 260 * 0.94 ** index)));

test.each([
  ["a trackpad's swipe and its glide", swipe(1), 16, 0, [1]],
  ["a swipe and then one back", [...swipe(1), ...swipe(-1)], 16, 0, [1, -1]],
  ["a resting finger", [1, 2, -1, 1, 2], 16, 0, []],
  ["three quick notches", [-120, -120, -120], 40, 0, [-1, -1, -1]],
  ["three notches that are given in lines", [3, 3, 3], 40, 1, [1, 1, 1]],
  ["two slow, small notches", [53, 53], 400, 0, [1, 1]],
])("the wheel's steps for %s", (_, deltas, interval, deltaMode, steps) => {
  const wheel = new WheelSteps();
  const made = deltas.map((deltaY, index) => wheel.step({ deltaY, deltaMode, timeStamp: interval * index }));
  expect(made.filter(Boolean)).toEqual(steps);
});
