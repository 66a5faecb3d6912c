import { expect, test } from "vitest";
import { WATER_LEVEL } from "../../protocol/scene.ts";
import { describeScene } from "../../sim/frames.ts";
import { setUp } from "../../sim/testing/play.ts";
import { Pen } from "./pen.ts";

test("a line on the ground crosses water on its surface, and not on its bed", async () => {
  const world = { terrain: { size: 200 }, waters: [{ center: [0, 0], size: [40, 40] }] };
  const pen = new Pen(undefined, undefined, describeScene(await setUp({ world, tanks: [] })), []);
  const hover = pen.onGround(80, 80).y;
  expect(pen.onGround(0, 0).y).toBeCloseTo(WATER_LEVEL + hover);
});
