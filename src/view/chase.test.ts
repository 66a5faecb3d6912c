import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Scene } from "@babylonjs/core/scene";
import { expect, test } from "vitest";
import { distance, vec3 } from "../math/vec3.ts";
import { heightAt, sampleTerrain } from "../terrain/terrain.ts";
import { ChaseCamera } from "./chase.ts";
import { spotUnder } from "./picking.ts";

const [WIDTH, HEIGHT] = [1280, 720];

function setUp(height = (_x, _z) => 0) {
  const engine = new NullEngine({ renderWidth: WIDTH, renderHeight: HEIGHT });
  const camera = new ArcRotateCamera("camera", 0, 1, 100, Vector3.Zero(), new Scene(engine));
  const terrain = sampleTerrain(800, 100, height);
  const renderer = { camera, scene: { terrain }, ground: { heightAt: (x, z) => heightAt(terrain, x, z) } };
  const chase = new ChaseCamera(0);
  return {
    chase,
    renderer,
    follow(seconds, tankAt = (_time) => vec3(0, 1, 0), flyers = []) {
      for (let time = 0; time < seconds; time += 1 / 60) chase.follow(renderer, tankAt(time), 0, 0, 1 / 60, flyers);
    },
    /** As fractions of the canvas, from its top left. */
    project({ x, y, z }) {
      const transform = camera.getViewMatrix(true).multiply(camera.getProjectionMatrix(true));
      const clip = Vector3.TransformCoordinates(new Vector3(x, y, z), transform);
      return { x: (clip.x + 1) / 2, y: (1 - clip.y) / 2 };
    },
  };
}

test("a hull 150 m away is 30 pixels long at 720p, and three times that in the zoom", () => {
  const { chase, follow, project } = setUp();
  const pixels = () => WIDTH * (project(vec3(3, 1, 150)).x - project(vec3(-3, 1, 150)).x);
  follow(0.1);
  const wide = pixels();
  expect(wide).toBeGreaterThan(30);
  chase.zoomAt = project(vec3(0, 1, 150));
  follow(1);
  expect(pixels() / wide).toBeCloseTo(3, 1);
  chase.zoomAt = null;
  follow(1);
  expect([pixels(), chase.magnification]).toEqual([wide, expect.closeTo(1, 3)]);
});

test.each([false, true])(
  "the zoom keeps the aim under the pointer while the tank drives (overhead: %s)",
  (overhead) => {
    const { chase, renderer, follow } = setUp();
    chase.overhead = overhead;
    follow(2);
    const aim = () => ({ ...spotUnder(renderer, 0.7, 0.33), y: 0 });
    const before = aim();
    chase.zoomAt = { x: 0.7, y: 0.33 };
    for (const seconds of [0.05, 0.1, 2]) {
      follow(seconds, (time) => vec3(8 * time, 1, 0));
      expect(distance(aim(), before)).toBeLessThan(0.5);
    }
    chase.zoomAt = { x: 0.98, y: 0.33 };
    follow(1);
    expect(aim().x).toBeGreaterThan(before.x + 15);
  },
);

test("the view opens to hold both the tank and a flyer that is high ahead", () => {
  const { follow, project } = setUp();
  const flyer = vec3(10, 55, 40);
  follow(0.1);
  expect(project(flyer).y).toBeLessThan(0);
  follow(3, undefined, [flyer]);
  expect(project(flyer).y).toBeGreaterThan(0.1);
  expect(project(vec3(0, 1, 0)).y).toBeLessThan(0.9);
});

test("the camera rises to see the tank over a hill behind it", () => {
  const hill = (_x, z) => 40 * Math.exp(-(((z + 30) / 14) ** 2));
  const { renderer, follow } = setUp(hill);
  follow(0.1);
  renderer.camera.getViewMatrix(true);
  const { y, z } = renderer.camera.position;
  for (let part = 0.1; part <= 1; part += 0.05) expect(1 + part * (y - 1)).toBeGreaterThan(hill(0, part * z));
});
