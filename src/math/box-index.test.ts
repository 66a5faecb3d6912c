import fc from "fast-check";
import { expect, test } from "vitest";
import { BoxIndex } from "./box-index.ts";

const within = (least, most) => fc.integer({ min: least, max: most });
const vector = (least, most) => fc.record({ x: within(least, most), y: within(least, most), z: within(least, most) });

test("the index finds what a look at every box would, on the map and off it", () => {
  const boxes = fc.array(fc.record({ center: vector(-70, 70), size: vector(1, 60) }), { maxLength: 8 });
  fc.assert(
    fc.property(boxes, vector(-70, 70), vector(-70, 70), (boxes, from, to) => {
      const reaches = ({ center, size }, axis) =>
        Math.min(from[axis], to[axis]) - 0.25 <= center[axis] + size[axis] / 2 &&
        Math.max(from[axis], to[axis]) + 0.25 >= center[axis] - size[axis] / 2;
      const expected = boxes.some((box) => ["x", "y", "z"].every((axis) => reaches(box, axis)));
      expect(new BoxIndex(100, boxes).nears(from, to, 0.25)).toBe(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
