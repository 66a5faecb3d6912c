import { Ray } from "@babylonjs/core/Culling/ray";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Scene } from "@babylonjs/core/scene";
import { expect, test } from "vitest";
import { vec3 } from "../../math/vec3.ts";
import { describeScene } from "../../sim/frames.ts";
import { command, setUp } from "../../sim/testing/play.ts";
import { GroundMesh } from "./ground.ts";
import { paletteOf } from "./palettes.ts";

test("the drawn ground is Havok's to within 5 cm, before and after a mortar digs a crater across four tiles", async () => {
  const terrain = {
    kind: "hills",
    size: 320,
    height: 5,
    wavelength: 110,
    ridges: [{ from: [-90, 30], to: [20, 120], height: 9, width: 70 }],
  };
  const sim = await setUp({
    seed: 4,
    world: { craters: true, terrain },
    tanks: [{ team: "a", position: [20, -30], player: { weapons: ["mortar"] } }],
  });
  const scene = structuredClone(describeScene(sim));
  const ground = new GroundMesh(new Scene(new NullEngine()), scene, paletteOf("meadow"));
  ground.mesh.material = new StandardMaterial("any");
  const spots = Array.from({ length: 160 }, (_, index) => {
    const reach = index < 100 ? 7 : 75;
    return [80 + reach * Math.sin(index * 12.9), reach * Math.sin(index * 7.3) - (index < 100 ? 0 : index - 130)];
  });

  /** Havok's heights by a shape cast, and the greatest difference from a ray through the mesh's own triangles. */
  function survey() {
    sim.step();
    const inHavok = spots.map(([x, z]) => 50 - 100 * sim.physics.scenery.stops(vec3(x, 50, z), vec3(x, -50, z)) - 0.15);
    const drawn = spots.map(
      ([x, z]) => ground.mesh.intersects(new Ray(new Vector3(x, 50, z), Vector3.Down())).pickedPoint.y,
    );
    const worst = Math.max(...drawn.map((y, index) => Math.abs(y - inHavok[index])));
    if (process.env.FIGURES) console.log({ worst });
    expect(worst).toBeLessThan(0.05);
    return inHavok;
  }

  const before = survey();
  command(sim, { aim: { x: 80, z: 0 }, fire: true });
  while (!sim.state.events.some(({ kind }) => kind === "crater")) sim.step();
  ground.dig(sim.state.events.find(({ kind }) => kind === "crater"));
  expect(Math.max(...survey().map((y, index) => before[index] - y))).toBeGreaterThan(0.8);
});
