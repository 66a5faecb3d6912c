import { Ray } from "@babylonjs/core/Culling/ray";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { describe, expect, test } from "vitest";
import { vec3 } from "../../../math/vec3.ts";
import { LANDSCAPES, OBSTACLE_LOOKS } from "../../../protocol/scene.ts";
import { sampleTerrain } from "../../../terrain/terrain.ts";
import { MeshBuilder } from "../mesh-builder.ts";
import { coverModeller } from "./looks.ts";

const terrain = sampleTerrain(400, 1, () => 0);
const AXES = ["x", "y", "z"];

/** A model of a box that is sunk a tenth into the ground, as triangles about the box's centre. */
function modelOf(look, landscape, [x, y, z], seed = 1) {
  const obstacle = { look, center: vec3(30, 0.4 * y, -20), size: vec3(x, y, z) };
  const builder = new MeshBuilder();
  coverModeller({ obstacles: [obstacle], landscape, timeOfDay: "day", seed }, terrain, false)(builder, obstacle, 0);
  const corner = (at) => Vector3.FromArray(builder.positions, at).subtractFromFloats(30, 0.4 * y, -20);
  const triangles = Array.from({ length: builder.positions.length / 9 }, (_, at) =>
    [0, 3, 6].map((part) => corner(9 * at + part)),
  );
  return { triangles, size: obstacle.size, colours: builder.colours };
}

/** Whether a ray meets a face from outside it: the other side is not drawn. */
const isStopped = (ray, triangles) =>
  triangles.some(
    ([a, b, c]) =>
      Vector3.Dot(Vector3.Cross(b.subtract(a), c.subtract(a)), ray.direction) > 0 && ray.intersectsTriangle(a, b, c),
  );

describe.each(OBSTACLE_LOOKS)("a %s", (look) => {
  test.each(LANDSCAPES)("in the %s keeps within its box, whatever its size", (landscape) => {
    for (const extent of [
      [12, 8, 9],
      [1.5, 3, 14],
      [6, 24, 6],
      [0.01, 0.01, 0.01],
      [5000, 2, 0.5],
      [300, 300, 300],
    ]) {
      const { triangles, size, colours } = modelOf(look, landscape, extent);
      for (const axis of AXES) {
        const reach = triangles.flat().reduce((most, corner) => Math.max(most, Math.abs(corner[axis])), 0);
        expect(reach, `${extent} along ${axis}`).toBeLessThan(0.505 * size[axis] + (look === "rock" ? 0.75 : 0.15));
      }
      expect(
        colours.filter((part) => !Number.isFinite(part)),
        String(extent),
      ).toHaveLength(0);
      expect(triangles.length, String(extent)).toBeLessThan(6000);
    }
  });

  test.each(LANDSCAPES)("in the %s is seen wherever a shell would pass more than 1.5 m inside its box", (landscape) => {
    for (const [seed, extent] of [
      [12, 8, 9],
      [6, 16, 6],
      [8, 5, 20],
    ].entries()) {
      const { triangles, size } = modelOf(look, landscape, extent, seed);
      for (const [axis, way] of [
        ["x", 1],
        ["x", -1],
        ["z", 1],
        ["z", -1],
        ["y", -1],
      ]) {
        const [first, second] = AXES.filter((other) => other !== axis);
        for (const [across, up] of [
          [-1, -0.9],
          [-1, 1],
          [1, 1],
          [1, -0.9],
          [0.1, 1],
          [0.1, 0.2],
        ]) {
          const [from, direction] = [new Vector3(), new Vector3()];
          from[axis] = -50 * way;
          from[first] = across * (size[first] / 2 - 1.5);
          from[second] = up * (size[second] / 2 - 1.5);
          direction[axis] = way;
          expect(isStopped(new Ray(from, direction), triangles), `${extent} from ${from}`).toBe(true);
        }
      }
    }
  });

  test("differs with the landscape and the seed, and is otherwise the same each time", () => {
    const paint = (landscape, seed) => modelOf(look, landscape, [12, 9, 9], seed).colours.join();
    expect(paint("meadow", 1)).toBe(paint("meadow", 1));
    expect(paint("meadow", 1)).not.toBe(paint("snow", 1));
    expect(new Set([1, 2, 3, 4].map((seed) => paint("meadow", seed))).size).toBeGreaterThan(1);
  });
});
