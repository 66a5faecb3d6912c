import fc from "fast-check";
import { expect, test } from "vitest";
import { overlap, TagLayout } from "./layout.ts";

const SCREEN = { width: 900, height: 560 };
const PANEL = { x: 140, y: 35, width: 260, height: 50 };
const tagsFor = (tanks) =>
  tanks.map((anchor, index) => ({ key: `${index}`, anchor, width: 90, height: 20, side: "above" }));

test("plates of a crowd cover no tank, panel or plate, and stay on the screen", () => {
  const tank = fc.record({
    x: fc.integer({ min: -90, max: 90 }),
    y: fc.integer({ min: -25, max: 25 }),
    width: fc.integer({ min: 10, max: 45 }),
    height: fc.integer({ min: 8, max: 25 }),
  });
  const middle = fc.record({ x: fc.integer({ min: 100, max: 800 }), y: fc.integer({ min: 100, max: 500 }) });
  const isClear = ({ x, y }, crowd) => {
    const tanks = crowd.map((box) => ({ ...box, x: x + box.x, y: y + box.y }));
    const plates = new TagLayout().place(tagsFor(tanks), tanks, [PANEL], SCREEN);
    return plates.every(
      (plate, index) =>
        overlap(plate, { x: 450, y: 280, ...SCREEN }) === 90 * 20 &&
        [...tanks, PANEL, ...plates.slice(0, index)].every((other) => overlap(plate, other) === 0),
    );
  };
  fc.assert(fc.property(middle, fc.array(tank, { maxLength: 7, size: "max" }), isClear), { seed: 1, numRuns: 500 });
});

test("a lone plate stands just over its tank, and a crowded one does not flicker between two spots", () => {
  const layout = new TagLayout();
  const first = { x: 400, y: 300, width: 20, height: 10 };
  const sides = new Set();
  for (let frame = 0; frame < 20; frame++) {
    const tanks = [first, { ...first, x: 400 + (frame % 2 ? 1 : -1), y: 301 }];
    const [lone, crowded] = layout.place(tagsFor(tanks), tanks, [], SCREEN);
    expect(lone).toMatchObject({ x: 400, y: 276 });
    sides.add(`${Math.round(crowded.x - tanks[1].x)} ${crowded.y}`);
  }
  expect(sides.size).toBe(1);
});
