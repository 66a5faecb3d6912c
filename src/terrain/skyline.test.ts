import { expect, test } from "vitest";
import { createRandom } from "../math/random.ts";
import { vec3 } from "../math/vec3.ts";
import { Skyline } from "./skyline.ts";
import { heightAt, sampleTerrain } from "./terrain.ts";

test.each([96, 512])("nothing within a level's reach is above it, on rough ground of %i cells", (cells) => {
  const { between } = createRandom(cells);
  const terrain = sampleTerrain(700, cells, (x) => x / 10 + between(0, 1) ** 40 * 30);
  const skyline = new Skyline(terrain, []);
  let worst = -Infinity;
  for (let trial = 0; trial < 20_000; trial++) {
    const [x, z] = [between(-370, 370), between(-370, 370)];
    const level = trial % skyline.reaches.length;
    const stray = () => skyline.reaches[level] * Math.max(-1, Math.min(1, between(-2, 2)));
    worst = Math.max(worst, heightAt(terrain, x + stray(), z + stray()) - skyline.topNear(level, x, z));
  }
  expect(worst).toBeLessThan(0.01);
});

test("a tower raises the skyline near it, and from afar only the widest levels", () => {
  const tower = { center: vec3(100, 20, -50), size: vec3(4, 40, 4) };
  const skyline = new Skyline(
    sampleTerrain(512, 1, () => 0),
    [tower],
  );
  const topsAt = (x, z) => skyline.reaches.map((_, level) => skyline.topNear(level, x, z));
  expect(skyline.reaches).toEqual([4, 8, 16, 32, 64, 128, 256, 512]);
  expect(topsAt(105, -50)).toEqual(Array(8).fill(40));
  expect(topsAt(100, 10)).toEqual([0, 0, 0, 0, 40, 40, 40, 40]);
});
