import { NullEngine } from "@babylonjs/core/Engines/nullEngine";
import { Scene } from "@babylonjs/core/scene";
import { expect, test } from "vitest";
import { runFor } from "../testing/run.ts";
import { GroundMesh } from "./ground.ts";
import { paletteOf } from "./palettes.ts";
import { scatterProps } from "./props.ts";

test("nothing grows in water, on a road or in an obstacle", async () => {
  const world = {
    terrain: { size: 300 },
    waters: [{ center: [-70, 60], size: [80, 60] }],
    roads: [
      {
        points: [
          [-140, -30],
          [140, -30],
        ],
        width: 20,
      },
    ],
    obstacles: [{ center: [60, 4, 60], size: [70, 8, 50] }],
  };
  const { scene } = await runFor(0, { world, tanks: [] });
  const palette = paletteOf("meadow");
  const planted = [];
  const instances = () => ({ mesh: {}, place: (spot) => planted.push(spot), commit() {} });
  const ground = new GroundMesh(new Scene(new NullEngine()), scene, palette);
  scatterProps({ instances }, scene, ground, palette, { x: 0, z: 0, halfX: 30, halfZ: 30 }, 1);
  const within = (margin) =>
    [
      [-70, 60, 40, 30],
      [0, -30, 140, 10],
      [60, 60, 35, 25],
    ].map(
      ([middleX, middleZ, halfX, halfZ]) =>
        planted.filter(({ x, z }) => Math.abs(x - middleX) < halfX + margin && Math.abs(z - middleZ) < halfZ + margin)
          .length,
    );
  expect(within(0)).toEqual([0, 0, 0]);
  expect(Math.min(...within(8))).toBeGreaterThan(20);
});
