import { expect, test } from "vitest";
import { NO_COMMAND } from "../protocol/command.ts";
import { CommandSender } from "./command-sender.ts";
import { LIMITS } from "./relay/limits.ts";
import { ManualClock } from "./testing/manual-clock.ts";

/** What is sent for some frames, and in the silent second after them. */
function sentFor(frames, frameMs, commandAt) {
  const clock = new ManualClock();
  const sent = [];
  const sender = new CommandSender((command) => sent.push({ time: clock.now(), ...command }), clock);
  for (let frame = 0; frame < frames; frame++) {
    sender.send({ ...NO_COMMAND, ...commandAt(frame) }, clock.now());
    clock.advance(frameMs);
  }
  clock.advance(1000);
  return sent;
}

test("an unchanging command is sent only to keep the seat, and not once frames stop", () => {
  const sent = sentFor(100, 10, (frame) => ({ aim: { x: 5 + frame / 1e6, z: 0 } }));
  expect(sent.map(({ time }) => time)).toEqual([0, 250, 500, 750]);
});

test("on a fast screen, a moving pointer is sent 20 times a second, and a moving stick within the relay's rate", () => {
  const pointer = sentFor(500, 2, (frame) => ({ aim: { x: frame, z: 0 } }));
  expect(pointer.length).toBeLessThan(23);
  expect(pointer.at(-1).aim.x).toBe(499);
  const stick = sentFor(500, 2, (frame) => ({ steer: (frame % 97) / 100, fire: frame % 2 === 0 }));
  expect(stick.length).toBeLessThan(0.8 * LIMITS.rate);
});

test("a key does not wait behind the pointer", () => {
  const sent = sentFor(4, 16, (frame) => ({ aim: { x: frame, z: 0 }, throttle: frame > 0 ? 1 : 0 }));
  expect(sent[1]).toMatchObject({ time: 16, throttle: 1 });
});

test("taps between two sends are kept, even in the last frames", () => {
  const taps = [{}, { fire: true }, { mark: { x: 1, z: 1 } }, { mark: { x: 2, z: 2 } }, { upgrade: "loader" }];
  expect(sentFor(5, 2, (frame) => taps[frame])).toEqual([
    { ...NO_COMMAND, time: 0 },
    { ...NO_COMMAND, time: 15, fire: true, mark: { x: 1, z: 1 }, upgrade: "loader" },
    { ...NO_COMMAND, time: 30, mark: { x: 2, z: 2 } },
  ]);
});

test("what the relay would refuse is brought within bounds", () => {
  const nowhere = { x: Number.NaN, y: Number.NaN, z: Number.NaN };
  const wild = { throttle: 1.2, fire: true, aim: { x: 1, z: 1 }, ray: { from: nowhere, way: nowhere } };
  expect(sentFor(1, 16, () => wild)).toEqual([{ ...NO_COMMAND, time: 0, throttle: 1, fire: true }]);
});
