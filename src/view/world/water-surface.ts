import { Mesh } from "@babylonjs/core/Meshes/mesh";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData";
import { type Scene, WATER_LEVEL } from "../../protocol/scene.ts";
import { mix, shade } from "../colour.ts";
import type { Daylight } from "./daylight.ts";
import type { GroundMesh } from "./ground.ts";
import type { Palette } from "./palettes.ts";
import { drawnWaters } from "./waters.ts";

/** Metres that the surface reaches under its banks, and between its vertices. */
const UNDER_BANK = 3;
const SPACING = 2.5;
/** Along one side of one water. A larger one has wider cells. */
const MOST_CELLS = 160;

/** One mesh for all water, paler in the shallows. Its vertices are on one grid, so overlapping waters look the same. */
export function buildWaterSurface(daylight: Daylight, scene: Scene, ground: GroundMesh, palette: Palette): void {
  if (scene.waters.length === 0) return;
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (const { center, size } of drawnWaters(scene)) {
    const [xs, zs] = [0, 1].map((axis) => {
      const step = SPACING * Math.ceil(size[axis] / SPACING / MOST_CELLS);
      const first = Math.floor((center[axis] - size[axis] / 2 - UNDER_BANK) / step);
      const last = Math.ceil((center[axis] + size[axis] / 2 + UNDER_BANK) / step);
      return Array.from({ length: last - first + 1 }, (_, line) => (first + line) * step);
    });
    for (const [column, x] of xs.entries()) {
      for (const [row, z] of zs.entries()) {
        const [here, before] = [positions.length / 3, positions.length / 3 - zs.length];
        if (column > 0 && row > 0) indices.push(before - 1, here - 1, before, here - 1, here, before);
        // The basin is a rectangle. Sandbars in its shallows give it a shore that winds.
        const bars = 0.6 + 0.6 * ground.noise(x / 26, z / 26) + 0.2 * ground.noise(x / 8, z / 8);
        const depth = WATER_LEVEL - ground.heightAt(x, z) - Math.min(bars, 1.2);
        positions.push(x, WATER_LEVEL, z);
        colors.push(...mix(palette.shallows, palette.deeps, depth / 1.3), depth);
      }
    }
  }
  const mesh = new Mesh("water", daylight.scene);
  Object.assign(new VertexData(), { positions, colors, indices }).applyToMesh(mesh);
  mesh.material = daylight.matte("water", { sandbar: shade(palette.shore, 0.93) });
  mesh.receiveShadows = true;
}
