import { expect, test } from "vitest";
import { standing } from "../../math/quat.ts";
import { vec3, ZERO } from "../../math/vec3.ts";
import { heightAt, sampleTerrain } from "../../terrain/terrain.ts";
import { instantiateHavok } from "./havok.ts";
import { compileHavokInNode } from "./havok-node.ts";
import { SceneryBodies } from "./scenery.ts";
import { CollisionLayer, World } from "./world.ts";

const createHavok = async () => instantiateHavok(await compileHavokInNode());
const createWorld = async (substeps = 1) => new World(await createHavok(), { gravity: 9.81, substeps });

function throwBall(world, velocity, rotation?) {
  const body = world.createDynamic(
    world.prepare(world.sphere(0.15), CollisionLayer.none, CollisionLayer.none),
    1,
    ZERO,
  );
  world.add(body, ZERO, rotation);
  world.setVelocity(body, velocity);
  return body;
}

test.each([1, 4])(
  "a free body drops as %i semi-implicit substeps would, at any speed and gravity",
  async (substeps) => {
    const world = await createWorld(substeps);
    const [fast, light] = [throwBall(world, vec3(2000, 20)), throwBall(world, vec3(0, 20))];
    world.setGravityFactor(light, 2 / 9.81);
    for (let tick = 0; tick < 300; tick++) world.step();
    expect(world.position(fast, vec3()).x).toBeCloseTo(10_000, 2);
    expect(world.position(fast, vec3()).y).toBeCloseTo(100 - (9.81 * 5 * (5 + 1 / 60 / substeps)) / 2, 2);
    expect(world.position(light, vec3()).y).toBeCloseTo(100 - (2 * 5 * (5 + 1 / 60 / substeps)) / 2, 2);
  },
);

test("the body buffer gives back any rotation", async () => {
  const world = await createWorld();
  const rotations = [0, 1, 3, -2.5].flatMap((heading) =>
    [vec3(0, 1, 0), vec3(0.6, 0.8, 0), vec3(0, -0.8, 0.6)].map((up) => standing(heading, up)),
  );
  rotations.push({ x: 1, y: 0, z: 0, w: 0 });
  const bodies = rotations.map((rotation) => throwBall(world, ZERO, rotation));
  world.step();
  for (const [index, { x, y, z, w }] of rotations.entries()) {
    const read = world.rotation(bodies[index], { x: 0, y: 0, z: 0, w: 0 });
    expect(Math.abs(read.x * x + read.y * y + read.z * z + read.w * w)).toBeCloseTo(1, 6);
  }
});

test("direct calls agree with the typed API, even after the heap has grown", async () => {
  const world = await createWorld();
  const { havok } = world;
  const body = throwBall(world, ZERO);
  havok._malloc(2 * havok.HEAPU8.length);
  world.place(body, vec3(1, 2, 3), { x: 0, y: 0.6, z: 0, w: 0.8 });
  world.setVelocity(body, vec3(4, 5, 6));
  const id = [world.handleOf(body)];
  const close = (numbers) => numbers.map((number) => expect.closeTo(number, 5));
  expect(havok.HP_Body_GetQTransform(id)[1].flat()).toEqual(close([1, 2, 3, 0, 0.6, 0, 0.8]));
  expect(havok.HP_Body_GetLinearVelocity(id)[1]).toEqual(close([4, 5, 6]));
  havok.HP_Body_SetLinearVelocity(id, [7, 8, 9]);
  expect(world.velocity(body, vec3())).toEqual(vec3(...close([7, 8, 9])));
});

test("Havok's ground is the terrain's, on both sides of each cell's diagonal and across tiles", async () => {
  const terrain = sampleTerrain(256, 64, (x, z) => 0.02 * x + 0.4 * Math.sin(x * 0.9 + z * 0.4) * Math.cos(z * 0.7));
  const scenery = new SceneryBodies(await createHavok(), terrain, { solid: [], sections: [] });
  for (let point = 0; point < 500; point++) {
    const [x, z] = [((point * 37.31) % 250) - 125, ((point * 91.73) % 250) - 125];
    const resting = 20 - 40 * scenery.stops(vec3(x, 20, z), vec3(x, -20, z)) - 0.15;
    expect(Math.abs(resting - heightAt(terrain, x, z))).toBeLessThan(0.02);
  }
});
