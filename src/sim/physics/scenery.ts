import { BoxIndex } from "../../math/box-index.ts";
import { norm } from "../../math/scalar.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { SHELL } from "../../protocol/rules.ts";
import type { Box } from "../../protocol/scene.ts";
import { type Crater, digCrater, type Patch } from "../../terrain/craters.ts";
import { Skyline } from "../../terrain/skyline.ts";
import { heightAt, isLevel, isOnMap, type Terrain } from "../../terrain/terrain.ts";
import { DEBRIS_FRICTION, DEBRIS_GRAVITY } from "../cover/fragments.ts";
import type { Cover } from "../state/cover.ts";
import type { Havok } from "./havok.ts";
import { Probe } from "./probe.ts";
import { type Body, type BodyShape, CollisionLayer, World } from "./world.ts";

/** Cells along a height field's side. Tiles are square because Havok misreads any other shape. */
export const TILE_CELLS = 32;
const SLAB_DEPTH = 20;
/** Metres by which a gunner wants its shell to clear ground and cover. */
const CLEARANCE = 0.1;
/** Metres from the ground within which Havok is asked, and the most steps that are taken to find out. */
const NEAR_ENOUGH = 0.02;
const MOST_STEPS = 30;
/** Seconds. */
const INSTANT = 1e-6;

/** The ground and the obstacles, in a Havok world that shells and their planned arcs are cast against. */
export class SceneryBodies {
  readonly size: number;
  readonly isLevel: boolean;
  readonly world: World;
  readonly skyline: Skyline;
  /** By Havok's name for an obstacle's body: its section, or −1 if it is solid. */
  private readonly obstacleBodies = new Map<bigint, number>();
  private readonly sections: Body[];
  private readonly boxes: BoxIndex;
  private readonly tiles = new Map<number, Body>();
  private readonly shellProbe: Probe;
  private readonly cautiousProbe: Probe;
  private readonly breachingProbe: Probe;

  constructor(
    havok: Havok,
    readonly terrain: Terrain,
    { solid, sections }: Pick<Cover, "solid" | "sections">,
  ) {
    const world = new World(havok, { gravity: DEBRIS_GRAVITY, substeps: 2 });
    this.world = world;
    this.size = terrain.size;
    this.isLevel = isLevel(terrain);
    this.boxes = new BoxIndex(terrain.size, [...solid, ...sections]);
    this.skyline = new Skyline(terrain, [...solid, ...sections]);
    if (this.isLevel)
      this.addBox({
        center: vec3(0, terrain.lowest - SLAB_DEPTH / 2, 0),
        size: vec3(this.size, SLAB_DEPTH, this.size),
      });
    else this.buildTiles({ firstX: 0, lastX: terrain.cells, firstZ: 0, lastZ: terrain.cells });
    for (const box of solid) this.obstacleBodies.set(world.handleOf(this.addBox(box)), -1);
    this.sections = sections.map((box) => this.addBox(box, CollisionLayer.breakable));
    for (const [section, body] of this.sections.entries()) this.obstacleBodies.set(world.handleOf(body), section);
    world.step();
    this.shellProbe = new Probe(world, SHELL.radius, CollisionLayer.scenery | CollisionLayer.breakable);
    this.cautiousProbe = new Probe(world, SHELL.radius + CLEARANCE, CollisionLayer.scenery | CollisionLayer.breakable);
    this.breachingProbe = new Probe(world, SHELL.radius + CLEARANCE);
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

  /** As `blocked`, if all the cover that can break were gone. */
  blockedForGood(from: Vec3, to: Vec3): number {
    return this.sweep(this.breachingProbe, from, to);
  }

  /** The fraction of its path at which a shell strikes scenery, or −1. `lastStruck` then says what. */
  stops(from: Vec3, to: Vec3): number {
    return this.sweep(this.shellProbe, from, to);
  }

  get lastStruck(): "ground" | "obstacle" {
    return this.obstacleBodies.has(this.shellProbe.struck) ? "obstacle" : "ground";
  }

  /** The section that it struck, or −1. */
  get lastSection(): number {
    return this.obstacleBodies.get(this.shellProbe.struck) ?? -1;
  }

  /** A cast takes microseconds, so it is made only near something. */
  private sweep(probe: Probe, from: Vec3, to: Vec3): number {
    const margin = probe.radius + 0.05;
    const nearsGround = this.nearsGround(from, to, margin);
    if (!(nearsGround || this.boxes.nears(from, to, margin))) return -1;
    const fraction = probe.sweep(from, to);
    if (fraction >= 0 || !nearsGround || !isOnMap(this.terrain, to.x, to.z) || to.y >= this.groundAt(to.x, to.z))
      return fraction;
    // A height field has no inside. A path that starts under it, as from a barrel that reaches into a hill, crosses no surface.
    probe.struck = 0n;
    return 0;
  }

  /** Steps along the path by as much as the ground, at its steepest, could not close the gap in. */
  private nearsGround(from: Vec3, to: Vec3, margin: number): boolean {
    const { terrain } = this;
    if (Math.min(from.y, to.y) - margin > terrain.highest) return false;
    if (this.isLevel) return true;
    const slope = terrain.steepest + terrain.craterSlope;
    const x = to.x - from.x;
    const y = to.y - from.y;
    const z = to.z - from.z;
    const closing = slope * norm(x, z) - y;
    const reach = margin * norm(1, slope);
    for (let fraction = 0, steps = 0; steps < MOST_STEPS; steps++) {
      const gap = from.y + y * fraction - heightAt(terrain, from.x + x * fraction, from.z + z * fraction) - reach;
      if (gap < NEAR_ENOUGH) return true;
      if (closing * (1 - fraction) < gap) return false;
      fraction += gap / closing;
    }
    return true;
  }

  private prepare(shape: BodyShape, layer: number = CollisionLayer.scenery): BodyShape {
    return this.world.prepare(shape, layer, CollisionLayer.probe | CollisionLayer.debris, DEBRIS_FRICTION);
  }

  private addBox({ center, size }: Box, layer?: number): Body {
    return this.world.addStatic(this.prepare(this.world.box(size), layer), center);
  }

  removeSection(section: number): void {
    this.obstacleBodies.delete(this.world.handleOf(this.sections[section]));
    this.world.destroy(this.sections[section]);
  }

  dig(crater: Crater): void {
    this.buildTiles(digCrater(this.terrain, crater));
    // Casts meet the new tiles only after a step, and this one must not move the debris.
    this.world.step(INSTANT);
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
        const shape = this.prepare(world.heightField(rows, cellSize));
        const tile = this.tiles.get(x * cells + z);
        if (tile) world.replaceShape(tile, shape);
        else this.tiles.set(x * cells + z, world.addStatic(shape, vec3(middle(x), 0, middle(z))));
      }
    }
  }
}
