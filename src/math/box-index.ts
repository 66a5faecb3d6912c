import { clamp } from "./scalar.ts";
import type { Vec3 } from "./vec3.ts";

/** Cells along a side. */
const SIDE = 64;

type Box = { center: Vec3; size: Vec3 };

/** Boxes that never move, on a square map, listed under each cell that they reach into. */
export class BoxIndex {
  /** The height of the highest. */
  readonly top: number;
  private readonly cells: (number[] | undefined)[] = Array(SIDE * SIDE).fill(undefined);

  constructor(
    private readonly mapSize: number,
    private readonly boxes: Box[],
  ) {
    this.top = boxes.reduce((top, { center, size }) => Math.max(top, center.y + size.y / 2), -Infinity);
    for (const [box, { center, size }] of boxes.entries()) {
      for (let x = this.line(center.x - size.x / 2); x <= this.line(center.x + size.x / 2); x++) {
        for (let z = this.line(center.z - size.z / 2); z <= this.line(center.z + size.z / 2); z++) {
          this.cells[x * SIDE + z] ??= [];
          this.cells[x * SIDE + z]?.push(box);
        }
      }
    }
  }

  private line(metres: number): number {
    return clamp(Math.floor((metres / this.mapSize + 0.5) * SIDE), 0, SIDE - 1);
  }

  /** The indices, rising, of every box within `reach` of a point along x and z, and of some a little further. */
  around(point: Vec3, reach: number): number[] {
    const found = new Set<number>();
    for (let x = this.line(point.x - reach); x <= this.line(point.x + reach); x++) {
      for (let z = this.line(point.z - reach); z <= this.line(point.z + reach); z++)
        for (const box of this.cells[x * SIDE + z] ?? []) found.add(box);
    }
    return [...found].sort((a, b) => a - b);
  }

  /** Whether any box comes within `margin` of the one that has a segment for its diagonal. */
  nears(from: Vec3, to: Vec3, margin: number): boolean {
    if (Math.min(from.y, to.y) - margin > this.top) return false;
    const lastX = this.line(Math.max(from.x, to.x) + margin);
    const lastZ = this.line(Math.max(from.z, to.z) + margin);
    for (let x = this.line(Math.min(from.x, to.x) - margin); x <= lastX; x++) {
      for (let z = this.line(Math.min(from.z, to.z) - margin); z <= lastZ; z++) {
        for (const box of this.cells[x * SIDE + z] ?? []) {
          const { center, size } = this.boxes[box];
          const overlaps =
            Math.abs(from.x + to.x - 2 * center.x) <= size.x + Math.abs(to.x - from.x) + 2 * margin &&
            Math.abs(from.y + to.y - 2 * center.y) <= size.y + Math.abs(to.y - from.y) + 2 * margin &&
            Math.abs(from.z + to.z - 2 * center.z) <= size.z + Math.abs(to.z - from.z) + 2 * margin;
          if (overlaps) return true;
        }
      }
    }
    return false;
  }
}
