import { expect, onTestFinished, test, vi } from "vitest";
import { Button } from "./buttons.ts";
import { gamepads, Pad } from "./pad.ts";

const ZONES = { left: 0.1, right: 0.1 };
const unknownPad = (axes, buttons, down?) => ({
  index: 0,
  connected: true,
  mapping: "",
  axes,
  buttons: Array.from({ length: buttons }, (_, button) => ({ value: Number(button === down) })),
});

test.each([
  ["triggers between its sticks", [0, 0, -1, 0, 0, -1, 0, 0], 11, { aim: [3, 4], trigger: 5, start: 7 }],
  ["triggers that read 0 until they move", [0, 0, 0, 0, 0, 0, 0, 0], 11, { aim: [3, 4], trigger: 5, start: 7 }],
  ["triggers inside its right stick, and a hat", [0, 0, 0, -1, -1, 0, 1.29], 14, { aim: [2, 5], trigger: 4, start: 9 }],
  ["buttons for triggers", [0, 0, 0, 0], 12, { aim: [2, 3], trigger: undefined, start: 9 }],
])(
  "a pad that the browser does not know, with %s, rests, aims, fires and pauses",
  (_, rest, buttons, { aim, trigger, start }) => {
    const pad = new Pad();
    const poll = (axes, down?) => pad.poll([unknownPad(axes, buttons, down)], ZONES).pressed;
    expect([poll(rest), poll(rest, 0), pad.right, pad.isGuessed]).toEqual([[], [Button.south], { x: 0, y: 0 }, true]);
    poll(rest.with(aim[0], 0.6).with(aim[1], -0.8));
    expect(pad.right).toEqual({ x: expect.closeTo(0.6), y: expect.closeTo(-0.8) });
    expect(trigger ? poll(rest.with(trigger, 1)) : poll(rest, 7)).toEqual([Button.rightTrigger]);
    expect([poll(rest, start), pad.held]).toEqual([[Button.start], [Button.start]]);
  },
);

test("a browser that refuses to list its pads has none", () => {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal("navigator", {
    getGamepads() {
      throw new DOMException("Disallowed by permissions policy", "SecurityError");
    },
  });
  expect(gamepads()).toEqual([]);
});
