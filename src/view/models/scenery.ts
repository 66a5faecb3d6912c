import type { Landscape, Obstacle } from "../../protocol/scene.ts";
import { type Rgb, rgb, shade, WHITE } from "../colour.ts";
import { randomSequence } from "../hash.ts";
import { MeshBuilder, type Section } from "./mesh-builder.ts";

const BARK = rgb("#7a5638");

function conifer(needles: Rgb, cap: Rgb): MeshBuilder {
  const builder = new MeshBuilder().loft(BARK, 5, [
    [-1, 0.8, 0.8],
    [2, 0.6, 0.6],
  ]);
  for (const [tier, width] of [5.4, 4.2, 2.9].entries()) {
    const base = 1.6 + tier * 2.1;
    builder.loft(
      shade(needles, 0.9 + tier * 0.1),
      6,
      [
        [base, width, width],
        [base + 1.2, width * 0.68, width * 0.68],
      ],
      [0, 0, 0],
      [0, tier, 0],
    );
    builder.loft(
      shade(cap, 0.92 + tier * 0.04),
      6,
      [
        [base + 1.2, width * 0.68, width * 0.68],
        [base + 3.6, 0, 0],
      ],
      [0, 0, 0],
      [0, tier, 0],
    );
  }
  return builder;
}

function broadleaf(leaves: Rgb): MeshBuilder {
  return new MeshBuilder()
    .loft(BARK, 5, [
      [-1, 0.9, 0.9],
      [3.5, 0.5, 0.5],
    ])
    .lump(leaves, 5.6, [0, 5.2, 0])
    .lump(shade(leaves, 0.88), 3.6, [1.9, 3.9, 0.7], 5);
}

function cactus(): MeshBuilder {
  const green = rgb("#6c9a58");
  const builder = new MeshBuilder().loft(green, 6, [
    [-1, 1, 1],
    [5, 1, 1],
    [5.5, 0.4, 0.4],
  ]);
  for (const [side, height] of [
    [-1, 1.8],
    [1, 2.7],
  ]) {
    builder.box(green, [1.3, 0.6, 0.6], [side * 0.8, height, 0]);
    builder.loft(
      green,
      6,
      [
        [height - 0.3, 0.7, 0.7],
        [height + 1.6, 0.7, 0.7],
        [height + 1.9, 0.3, 0.3],
      ],
      [side * 1.4, 0, 0],
    );
  }
  return builder;
}

function butte(): MeshBuilder {
  return new MeshBuilder()
    .loft(
      rgb("#c9764a"),
      6,
      [
        [-1, 8, 7],
        [2.5, 5, 4.5],
      ],
      [0, 0, 0],
      [0, 0, 0],
      0.4,
    )
    .loft(
      rgb("#dd9560"),
      6,
      [
        [2, 4.6, 4],
        [6.5, 3.8, 3.4],
        [7, 2.8, 2.6],
      ],
      [0, 0, 0],
      [0, 0.4, 0],
      0.35,
    );
}

export function trees(landscape: Landscape): MeshBuilder[] {
  if (landscape === "desert") return [cactus(), butte()];
  if (landscape === "snow") return [conifer(rgb("#2f6358"), rgb("#f4f8ff")), conifer(rgb("#2c5a55"), rgb("#3f7668"))];
  return [conifer(rgb("#3d7a4a"), rgb("#488a4e")), broadleaf(rgb("#7fae3e")), broadleaf(rgb("#e0a63a"))];
}

/** One unit wide and one high. A mesa has a flat top. */
export function mountain(rock: Rgb, peak: Rgb, mesa: boolean): MeshBuilder {
  const waist = mesa ? 0.5 : 0.3;
  const lower: Section[] = [
    [-0.3, 1.3, 1.1],
    [0.28, 0.7, 0.6],
    [0.66, waist, waist],
  ];
  const upper: Section[] = [[0.5, waist * 1.15, waist * 1.15], mesa ? [0.74, 0.44, 0.44] : [1, 0.02, 0.02]];
  return new MeshBuilder()
    .loft(rock, 7, lower, [0, 0, 0], [0, 0, 0], 0.06)
    .loft(peak, 6, upper, [0, 0, 0], [0, 0.3, 0], 0.03);
}

export function tuft(): MeshBuilder {
  const builder = new MeshBuilder();
  for (let blade = 0; blade < 3; blade++)
    builder.loft(
      WHITE,
      3,
      [
        [-0.1, 0.4, 0.4],
        [0.9 - blade * 0.12, 0, 0],
      ],
      [0, 0, 0],
      [0.4, blade * 2.1, 0],
    );
  return builder;
}

export function lump(): MeshBuilder {
  return new MeshBuilder().lump(WHITE, 1);
}

/** Blocks along any one edge of an obstacle, at most; a larger obstacle has larger blocks. */
const MOST_BLOCKS = 14;

/** Dresses an obstacle's box as courses of stone blocks, none of which stands out of it. */
export function addMasonry(
  builder: MeshBuilder,
  { center, size }: Obstacle,
  stone: Rgb,
  top: Rgb,
  detailed: boolean,
): void {
  const roll = randomSequence(Math.round(center.x * 31 + center.z * 17));
  const count = (metres: number, block: number, most: number): number =>
    detailed ? Math.min(Math.max(Math.round(metres / block), 1), most) : 1;
  const courses = count(size.y, 1.5, 8);
  const joint = Math.min(0.14, size.x / 6, size.y / 6, size.z / 6);
  builder.box(
    shade(stone, 0.55),
    [size.x - 2 * joint, size.y - joint, size.z - 2 * joint],
    [center.x, center.y, center.z],
  );

  /** The edges of a course's blocks along one side; every other course is shifted by half a block. */
  const cuts = (metres: number, course: number): number[] => {
    const blocks = count(metres, 3.2, MOST_BLOCKS);
    const shift = blocks > 1 ? (course % 2) / 2 : 0;
    const inner = Array.from({ length: blocks - (shift ? 0 : 1) }, (_, index) => (index + 1 - shift) / blocks);
    return [0, ...inner, 1].map((fraction) => (fraction - 0.5) * metres);
  };
  const height = size.y / courses;
  for (let course = 0; course < courses; course++) {
    const [xs, zs] = [cuts(size.x, course), cuts(size.z, course)];
    const isTop = course === courses - 1;
    for (let x = 1; x < xs.length; x++) {
      for (let z = 1; z < zs.length; z++) {
        if (!isTop && x > 1 && x < xs.length - 1 && z > 1 && z < zs.length - 1) continue;
        const [width, length] = [xs[x] - xs[x - 1] - joint / 2, zs[z] - zs[z - 1] - joint / 2];
        const at: [number, number, number] = [
          center.x + (xs[x] + xs[x - 1]) / 2,
          center.y - size.y / 2 + course * height,
          center.z + (zs[z] + zs[z - 1]) / 2,
        ];
        builder.loft(
          shade(stone, roll(0.84, 1.05)),
          4,
          [
            [0, width, length],
            [height - joint, width, length],
          ],
          at,
        );
        if (isTop)
          builder.loft(
            shade(top, roll(0.9, 1)),
            4,
            [
              [height - joint, width, length],
              [height, width - 2 * joint, length - 2 * joint],
            ],
            at,
          );
      }
    }
  }
}
