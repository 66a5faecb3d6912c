import { BoxIndex } from "../../math/box-index.ts";
import { norm } from "../../math/scalar.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { SHELL } from "../../protocol/rules.ts";
import type { Obstacle } from "../../protocol/scene.ts";
import { type Crater, digCrater, type Patch } from "../../terrain/craters.ts";
import { heightAt, isLevel, isOnMap, type Terrain } from "../../terrain/terrain.ts";
import { Probe } from "./probe.ts";
import { type Body, Layer, type World } from "./world.ts";

/** Cells along a height field's side. Tiles are square because Havok misreads any other shape. */
export const TILE_CELLS = 32;
const SLAB_DEPTH = 20;
/** Metres by which a gunner wants its shell to clear ground and cover. */
const CLEARANCE = 0.1;

/** The ground and the obstacles, as Havok bodies. */
export class SceneryBodies {
  readonly size: number;
  readonly isLevel: boolean;
  private readonly obstacleBodies = new Set<bigint>();
  private readonly boxes: BoxIndex;
  private readonly tiles = new Map<number, Body>();
  private readonly shellProbe: Probe;
  private readonly cautiousProbe: Probe;

  constructor(
    private readonly world: World,
    readonly terrain: Terrain,
    readonly obstacles: Obstacle[],
  ) {
    this.size = terrain.size;
    this.isLevel = isLevel(terrain);
    this.boxes = new BoxIndex(terrain.size, obstacles);
    if (this.isLevel) this.addBox(vec3(0, terrain.lowest - SLAB_DEPTH / 2, 0), vec3(this.size, SLAB_DEPTH, this.size));
    else this.buildTiles({ firstX: 0, lastX: terrain.cells, firstZ: 0, lastZ: terrain.cells });
    for (const { center, size } of obstacles) this.obstacleBodies.add(this.addBox(center, size));
    this.shellProbe = new Probe(world, SHELL.radius);
    this.cautiousProbe = new Probe(world, SHELL.radius + CLEARANCE);
  }

  /** The height of the highest ground or obstacle. */
  get top(): number {
    return Math.max(this.terrain.highest, this.boxes.top);
  }

  groundAt(x: number, z: number): number {
    return heightAt(this.terrain, x, z);
  }

  /** The fraction of a path that a shell flies before it comes close to ground or an obstacle; −1 if it is clear. */
  blocked(from: Vec3, to: Vec3): number {
    return this.sweep(this.cautiousProbe, from, to);
  }

  /** The fraction of its path at which a shell strikes scenery, or −1. `lastStruck` then says what. */
  stops(from: Vec3, to: Vec3): number {
    return this.sweep(this.shellProbe, from, to);
  }

  get lastStruck(): "ground" | "obstacle" {
    return this.obstacleBodies.has(this.shellProbe.struck) ? "obstacle" : "ground";
  }

  /** A cast takes microseconds, so it is made only near something. */
  private sweep(probe: Probe, from: Vec3, to: Vec3): number {
    const margin = probe.radius + 0.05;
    const nearsGround = this.nearsGround(from, to, margin);
    if (!(nearsGround || this.boxes.nears(from, to, margin))) return -1;
    const fraction = probe.sweep(from, to);
    if (fraction >= 0 || !nearsGround || !isOnMap(this.terrain, to.x, to.z) || to.y >= this.groundAt(to.x, to.z))
      return fraction;
    // A height field has no inside. A path that starts under it, as from a tank on its back, crosses no surface.
    probe.struck = 0n;
    return 0;
  }

  private nearsGround(from: Vec3, to: Vec3, margin: number): boolean {
    const { highest, steepest, craterSlope } = this.terrain;
    const low = Math.min(from.y, to.y) - margin;
    if (low > highest) return false;
    const reach = norm(to.x - from.x, to.z - from.z) / 2 + margin;
    return low <= this.groundAt((from.x + to.x) / 2, (from.z + to.z) / 2) + (steepest + craterSlope) * reach;
  }

  private addBox(center: Vec3, size: Vec3): bigint {
    const { world } = this;
    return world.handleOf(
      world.addStatic(world.prepare(world.box(size), Layer.scenery, Layer.tank | Layer.probe), center),
    );
  }

  dig(crater: Crater): void {
    this.buildTiles(digCrater(this.terrain, crater));
  }

  /** A height field cannot be edited, so each tile that touches the patch gets a new one. */
  private buildTiles({ firstX, lastX, firstZ, lastZ }: Patch): void {
    const { world } = this;
    const { size, cells, heights } = this.terrain;
    const cellSize = size / cells;
    const middle = (first: number): number => (first + TILE_CELLS / 2) * cellSize - size / 2;
    for (let x = 0; x < cells; x += TILE_CELLS) {
      for (let z = 0; z < cells; z += TILE_CELLS) {
        if (x > lastX || x + TILE_CELLS < firstX || z > lastZ || z + TILE_CELLS < firstZ) continue;
        const rows = Array.from({ length: TILE_CELLS + 1 }, (_, row) => (x + row) * (cells + 1) + z).map((start) =>
          heights.subarray(start, start + TILE_CELLS + 1),
        );
        const shape = world.prepare(world.heightField(rows, cellSize), Layer.scenery, Layer.tank | Layer.probe);
        const tile = this.tiles.get(x * cells + z);
        if (tile) world.replaceShape(tile, shape);
        else this.tiles.set(x * cells + z, world.addStatic(shape, vec3(middle(x), 0, middle(z))));
      }
    }
  }
}
