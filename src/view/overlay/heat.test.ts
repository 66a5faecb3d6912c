import { expect, test } from "vitest";
import { vec3 } from "../../math/vec3.ts";
import { heatOfMarks, heatTiles } from "./heat.ts";

const mark = (x, y, z, weight) => ({ point: vec3(x, y, z), weight });

test("three light marks together are hotter than a heavy one alone, and the ground between them is bare", () => {
  const marks = [mark(-21, 0, -30, 1), ...[8.5, 9, 9.5].map((x) => mark(x, 0, -30, 0.7))];
  const tiles = heatTiles(marks, 3);
  const heatAt = (x, z) => tiles.find((tile) => tile.x === x && tile.z === z)?.heats[0];
  expect(heatAt(9, -30)).toBe(1);
  expect(heatAt(-21, -30)).toBeCloseTo(0.49, 2);
  expect(heatAt(0, -30)).toBeUndefined();
});

test("marks with no weight draw nothing", () => {
  expect(heatTiles([mark(0, 0, 0, 0)], 3)).toEqual([]);
});

test("in the air, marks that are one above another do not warm each other", () => {
  const marks = [mark(0, 10, 0, 1), mark(0, 10, 0, 1), mark(0, 30, 0, 1)];
  expect(heatOfMarks(marks, 3).map(({ point, heat }) => [point.y, heat])).toEqual([
    [30, 0.5],
    [10, 1],
    [10, 1],
  ]);
});
