import { Mesh } from "@babylonjs/core/Meshes/mesh";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData";
import type { Scene as BabylonScene } from "@babylonjs/core/scene";
import { createNoise2D, type NoiseFunction2D } from "simplex-noise";
import { createRandom } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { type Scene, WATER_LEVEL, type Water } from "../../protocol/scene.ts";
import { type Crater, digCrater, fillCraters, type Patch } from "../../terrain/craters.ts";
import { heightAt, isOnMap, normalAt, type Terrain } from "../../terrain/terrain.ts";
import { mix, shade } from "../colour.ts";
import type { Palette } from "./palettes.ts";
import { TURF_METRES } from "./turf.ts";
import { drawnWaters, metresFromWater } from "./waters.ts";

/** Cells along a side for drawing flat ground, whose own single cell could hold no patches of colour. */
const FLAT_CELLS = 128;
/** Metres beyond the map's edge at which the grid's further lines stand. */
const SURROUND = [12, 28, 50, 80, 115, 155, 200, 250, 310, 380, 460, 560, 700, 900, 1400, 3000];

/** Metres each way over which the slope that colours a point is taken. */
const SLOPE_REACH = 3;
/** Metres from water within which low ground is beach. */
const SHORE_METRES = 5;

/** The lines of the drawn grid along either axis: the terrain's own, then those of the country round it. */
function gridLines({ size, cells }: Terrain): number[] {
  const drawn = cells === 1 ? FLAT_CELLS : cells;
  const inner = Array.from({ length: drawn + 1 }, (_, line) => (line / drawn - 0.5) * size);
  return [
    ...SURROUND.map((metres) => -size / 2 - metres).reverse(),
    ...inner,
    ...SURROUND.map((metres) => size / 2 + metres),
  ];
}

/** Two triangles a cell, split along the same diagonal as the terrain's. */
function gridTriangles(lines: number): Uint32Array {
  const indices = new Uint32Array((lines - 1) * (lines - 1) * 6);
  for (let cell = 0; cell < indices.length / 6; cell++) {
    const near = cell + Math.floor(cell / (lines - 1));
    indices.set([near, near + lines, near + 1, near + lines, near + lines + 1, near + 1], cell * 6);
  }
  return indices;
}

/** The map's ground, exactly as Havok has it, inside rolling country that is only for show. */
export class GroundMesh {
  readonly noise: NoiseFunction2D;
  readonly mesh: Mesh;
  private readonly lines: number[];
  private readonly terrain: Terrain;
  /** The terrain as it was before any crater. */
  readonly undug: Terrain;
  private readonly waters: Water[];

  constructor(
    babylon: BabylonScene,
    scene: Scene,
    private readonly palette: Palette,
  ) {
    const { terrain, seed } = scene;
    this.terrain = terrain;
    this.waters = drawnWaters(scene);
    this.undug = { ...terrain, heights: terrain.pristine };
    this.noise = createNoise2D(createRandom(seed).between);
    this.lines = gridLines(terrain);
    const points = this.lines.flatMap((x) => this.lines.map((z) => [x, this.heightAt(x, z), z]));
    this.mesh = new Mesh("ground", babylon);
    // With no normals, Babylon shades each triangle flat.
    Object.assign(new VertexData(), {
      positions: new Float32Array(points.flat()),
      indices: gridTriangles(this.lines.length),
      uvs: points.flatMap(([x, , z]) => [x / TURF_METRES, z / TURF_METRES]),
      colors: new Float32Array(points.flatMap(([x, y, z]) => this.colourAt(x, y, z))),
    }).applyToMesh(this.mesh, true);
    this.mesh.receiveShadows = true;
  }

  /** Digs the page's copy of the terrain as the sim dug its own. */
  dig(craters: Crater | Crater[]): void {
    this.redraw([craters].flat().map((crater) => digCrater(this.terrain, crater)));
  }

  /** Undoes some of the digging. `kept` is the rest of it. */
  fill(filled: Crater[], kept: Crater[]): void {
    this.redraw(fillCraters(this.terrain, filled, kept));
  }

  /** Metres by which craters have lowered the ground. */
  dugAt(x: number, z: number): number {
    return heightAt(this.undug, x, z) - heightAt(this.terrainAt(x, z), x, z);
  }

  /** Gives each vertex in or near the patches the height and colour that a new mesh would have. */
  private redraw(patches: Patch[]): void {
    const { lines, mesh } = this;
    const { size, cells } = this.terrain;
    const margin = Math.ceil((SLOPE_REACH * cells) / size);
    const line = (sample: number): number => SURROUND.length + clamp(sample, 0, cells);
    // Craters pile up on the same spots, and a vertex is worked out only once.
    const vertices = new Set<number>();
    for (const { firstX, lastX, firstZ, lastZ } of patches) {
      for (let alongX = line(firstX - margin); alongX <= line(lastX + margin); alongX++) {
        for (let alongZ = line(firstZ - margin); alongZ <= line(lastZ + margin); alongZ++)
          vertices.add(alongX * lines.length + alongZ);
      }
    }
    const positions = mesh.getVerticesData("position") as Float32Array;
    const colours = mesh.getVerticesData("color") as Float32Array;
    for (const vertex of vertices) {
      const [x, z] = [lines[Math.floor(vertex / lines.length)], lines[vertex % lines.length]];
      const y = this.heightAt(x, z);
      positions[vertex * 3 + 1] = y;
      colours.set(this.colourAt(x, y, z), vertex * 4);
    }
    mesh.updateVerticesData("position", positions).updateVerticesData("color", colours);
  }

  /** The country beyond the map carries on from its edge, but a crater there must not run on as a trench. */
  private terrainAt(x: number, z: number): Terrain {
    return isOnMap(this.terrain, x, z) ? this.terrain : this.undug;
  }

  private beyond(x: number, z: number): number {
    return Math.hypot(
      Math.max(Math.abs(x) - this.terrain.size / 2, 0),
      Math.max(Math.abs(z) - this.terrain.size / 2, 0),
    );
  }

  heightAt(x: number, z: number): number {
    const beyond = this.beyond(x, z);
    if (beyond === 0) return heightAt(this.terrain, x, z);
    return heightAt(this.undug, x, z) + clamp(beyond / 160, 0, 1) * (12 + 10 * this.noise(x / 260 + 9, z / 260));
  }

  /** The height of the ground, or of the water over it. */
  surfaceAt(x: number, z: number): number {
    return Math.max(this.heightAt(x, z), metresFromWater(this.waters, x, z) < 0 ? WATER_LEVEL : -Infinity);
  }

  /** Its alpha is how much is left of any road there. */
  private colourAt(x: number, y: number, z: number): number[] {
    const { palette, noise } = this;
    const { lowest, highest } = this.undug;
    const relief = clamp((y - (lowest + highest) / 2) / (highest - lowest + 8), -0.4, 0.4);
    const grass = mix(
      palette.low,
      palette.high,
      0.45 + 0.4 * noise(x / 110, z / 110) + 0.12 * noise(x / 23, z / 23) + 0.7 * relief,
    );
    const patched = mix(grass, palette.patch, 3.5 * (noise(x / 75 + 40, z / 75) + 0.25 * noise(x / 14, z / 14) - 0.52));
    const worn = mix(patched, palette.steep, 6 * (0.96 - normalAt(vec3(), this.terrainAt(x, z), x, z, SLOPE_REACH).y));
    const isShore = metresFromWater(this.waters, x, z) < SHORE_METRES * (0.8 + 0.6 * noise(x / 19, z / 19));
    const shored = isShore ? mix(worn, palette.shore, 1.3 - 0.9 * (y - WATER_LEVEL)) : worn;
    const dug = this.dugAt(x, z);
    const scorched = mix(mix(shored, palette.soil, 4 * dug), shade(palette.soil, 0.45), dug - 0.3);
    return [...scorched, clamp(1 - 4 * dug, 0, 1)];
  }
}
