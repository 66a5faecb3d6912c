import type { Landscape } from "../../protocol/scene.ts";
import { lamp, type Rgb, rgb, shade, WHITE } from "../colour.ts";
import { type CrossSection, MeshBuilder } from "./mesh-builder.ts";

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
  const lower: CrossSection[] = [
    [-0.3, 1.3, 1.1],
    [0.28, 0.7, 0.6],
    [0.66, waist, waist],
  ];
  const upper: CrossSection[] = [[0.5, waist * 1.15, waist * 1.15], mesa ? [0.74, 0.44, 0.44] : [1, 0.02, 0.02]];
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

/** A block one unit each way, with its edges knocked off. */
export function chunk(): MeshBuilder {
  return new MeshBuilder().loft(WHITE, 4, [
    [-0.5, 0.86, 0.9],
    [-0.36, 1, 1],
    [0.38, 1, 1],
    [0.5, 0.9, 0.84],
  ]);
}

/** A bank of thrown earth, one unit each way, that lies along x. */
export function bank(): MeshBuilder {
  const sections: CrossSection[] = [
    [-0.6, 1.3, 1.5],
    [0.55, 0.95, 0.55, -0.05],
    [1, 0.6, 0.14, -0.1],
  ];
  return new MeshBuilder().loft(WHITE, 6, sections, [0, 0, 0], [0, 0, 0], 0.06);
}

/** A panel of the fence round the map: a post, and striped rails that run one unit along x. */
export function fence(): MeshBuilder {
  const builder = new MeshBuilder()
    .box(rgb("#cfcac0"), [0.07, 3.4, 0.6], [0, 0.9, 0])
    .box(lamp("#ffc24a"), [0.04, 0.3, 0.36], [0, 2.75, 0]);
  for (const [row, height] of [0.9, 1.9].entries())
    for (let stripe = 0; stripe < 4; stripe++)
      builder.box(rgb((row + stripe) % 2 ? "#fff6dc" : "#4a4640"), [0.25, 0.5, 0.2], [(stripe + 0.5) / 4, height, 0]);
  return builder;
}
