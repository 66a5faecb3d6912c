import { vec3 } from "../../../math/vec3.ts";
import type { Landscape } from "../../../protocol/scene.ts";
import type { Paint, Rgb } from "../../colour.ts";
import type { Palette } from "../../world/palettes.ts";
import type { MeshBuilder } from "../mesh-builder.ts";

/** Where one obstacle's model is built. Its x is along the longer side, and its origin is in the middle of its floor. */
export type Site = {
  builder: MeshBuilder;
  length: number;
  width: number;
  height: number;
  /** Metres: the height of the floor in the world, by which neighbours line up. */
  floor: number;
  landscape: Landscape;
  palette: Palette;
  /** Its main colour, which its debris has too. */
  colour: Rgb;
  /** Dark by day, and lit at dusk. */
  window: Paint;
  canBreak: boolean;
  roll: (least?: number, most?: number) => number;
};

/** One upright side of a box. Places on it are in metres from the middle of its foot, seen from outside. */
export type Facade = {
  span: number;
  /** Whether it is one of the two that run along x. */
  isLong: boolean;
  /** A flat rectangle from `bottom` up. Those of a higher `layer` lie over the rest. `lean` shifts its top sideways. */
  panel(
    colour: Paint,
    middle: number,
    bottom: number,
    width: number,
    height: number,
    layer?: number,
    lean?: number,
  ): void;
};

/** Metres between layers of panels: enough for the depth buffer to tell them apart from across the map. */
const LAYER = 0.025;

/** The four sides of a box that is centred on `x` and `z`. */
export function facades(builder: MeshBuilder, length: number, width: number, x = 0, z = 0): Facade[] {
  return [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map(([rightX, rightZ]) => ({
    span: rightX ? length : width,
    isLong: rightX !== 0,
    panel(colour, middle, bottom, wide, height, layer = 1, lean = 0) {
      const out = (rightX ? width : length) / 2 + layer * LAYER;
      const corner = (across: number, y: number) =>
        vec3(x + rightX * across + rightZ * out, y, z + rightZ * across - rightX * out);
      const [left, right, top] = [middle - wide / 2, middle + wide / 2, bottom + height];
      builder.face(colour, [
        corner(left, bottom),
        corner(right, bottom),
        corner(right + lean, top),
        corner(left + lean, top),
      ]);
    },
  }));
}

/** Cuts `span` metres into at most `most` equal parts of about `size`, and gives the middle of each and their size. */
export function divide(span: number, size: number, most: number): { middles: number[]; size: number } {
  const count = Math.min(Math.max(Math.round(span / size), 1), most);
  return {
    middles: Array.from({ length: count }, (_, part) => ((part + 0.5) / count - 0.5) * span),
    size: span / count,
  };
}

/** A box between two heights. */
export function slab(
  builder: MeshBuilder,
  colour: Paint,
  length: number,
  width: number,
  from: number,
  to: number,
): void {
  builder.box(colour, [length, to - from, width], [0, (from + to) / 2, 0]);
}

export function pick<Item>(items: Item[], luck: number): Item {
  return items[Math.floor(luck * items.length)];
}
