import { clamp } from "../math/scalar.ts";
import type { Vec3 } from "../math/vec3.ts";
import { isLevel, type Terrain } from "./terrain.ts";

type Box = { center: Vec3; size: Vec3 };

/** The finest level: the least metres along a cell, and the most cells along the map. */
const FINEST = { metres: 4, cells: 256 };

/**
 * A pyramid of greatest heights, for ground and boxes. Each level's cells are twice as wide as the last's, and hold the
 * highest point in them or their neighbours. Craters and fallen cover only lower things, so it is never rebuilt.
 */
export class Skyline {
  /** Metres, by level: the width of its cells, which is how far round a point its heights hold. */
  readonly reaches: number[] = [];
  private readonly levels: Float32Array[] = [];
  private readonly cellsPerMetre: number;
  private readonly cells: number;

  constructor(terrain: Terrain, boxes: readonly Box[]) {
    const { size } = terrain;
    this.cells = 1;
    const isBare = isLevel(terrain) && boxes.length === 0;
    while (!isBare && this.cells < FINEST.cells && size / this.cells >= 2 * FINEST.metres) this.cells *= 2;
    this.cellsPerMetre = this.cells / size;
    let tops = this.finestTops(terrain, boxes);
    for (let side = this.cells; side >= 1; side /= 2) {
      this.reaches.push(size / side);
      this.levels.push(withNeighbours(tops, side));
      tops = halved(tops, side);
    }
  }

  /** Nothing within a level's reach of a point, along x and z, is higher than this. */
  topNear(level: number, x: number, z: number): number {
    return this.levels[level][(this.line(x) >> level) * (this.cells >> level) + (this.line(z) >> level)];
  }

  private line(metres: number): number {
    return clamp((metres * this.cellsPerMetre + this.cells / 2) | 0, 0, this.cells - 1);
  }

  private finestTops({ size, cells, heights }: Terrain, boxes: readonly Box[]): Float32Array {
    const side = this.cells;
    const tops = new Float32Array(side * side).fill(-Infinity);
    const raise = (x: number, z: number, halfX: number, halfZ: number, top: number): void => {
      for (let column = this.line(x - halfX); column <= this.line(x + halfX); column++)
        for (let row = this.line(z - halfZ); row <= this.line(z + halfZ); row++)
          tops[column * side + row] = Math.max(tops[column * side + row], top);
    };
    const half = size / cells / 2;
    // A hair inside each of the ground's cells, so that one which ends on a line does not raise the next.
    const inside = 0.9999 * half;
    for (let x = 0; x < cells; x++) {
      for (let z = 0; z < cells; z++) {
        const near = x * (cells + 1) + z;
        const top = Math.max(heights[near], heights[near + 1], heights[near + cells + 1], heights[near + cells + 2]);
        raise((2 * x + 1) * half - size / 2, (2 * z + 1) * half - size / 2, inside, inside, top);
      }
    }
    for (const { center, size } of boxes) raise(center.x, center.z, size.x / 2, size.z / 2, center.y + size.y / 2);
    return tops;
  }
}

function withNeighbours(tops: Float32Array, side: number): Float32Array {
  const spread = (from: Float32Array, step: number): Float32Array =>
    from.map((top, at) => {
      const line = ((at / step) | 0) % side;
      return Math.max(top, line > 0 ? from[at - step] : top, line < side - 1 ? from[at + step] : top);
    });
  return spread(spread(tops, 1), side);
}

function halved(tops: Float32Array, side: number): Float32Array {
  const half = side >> 1;
  return new Float32Array(half * half).map((_, cell) => {
    const at = 2 * (((cell / half) | 0) * side + (cell % half));
    return Math.max(tops[at], tops[at + 1], tops[at + side], tops[at + side + 1]);
  });
}
