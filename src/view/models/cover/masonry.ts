import { type Rgb, rgb, shade } from "../../colour.ts";
import { divide, facades, type Site, slab } from "./site.ts";

const TIMBER = rgb("#6f4d33");
const SLIT = rgb("#2b2629");
const BUNKER_ROOFS = { meadow: "#7d9a52", desert: "#dcb27c", snow: "#f6f9ff" };

/** A box faced with blocks `course` metres high, every other row shifted by half a block. */
function blockwork(
  { builder, colour, roll }: Site,
  length: number,
  width: number,
  height: number,
  course: number,
): void {
  slab(builder, shade(colour, 0.68), length, width, 0, height);
  const rows = divide(height, course, 12);
  const joint = 0.1 * rows.size;
  for (const { span, panel } of facades(builder, length, width)) {
    const blocks = divide(span, 2.1 * rows.size, 14);
    for (const row of rows.middles.keys()) {
      const cuts = row % 2 ? blocks.middles : blocks.middles.slice(1).map((middle) => middle - blocks.size / 2);
      const edges = [-span / 2, ...cuts, span / 2];
      for (const [block, right] of edges.slice(1).entries()) {
        const left = edges[block];
        panel(
          shade(colour, roll(0.84, 1.06)),
          (left + right) / 2,
          row * rows.size,
          right - left - joint,
          rows.size - joint,
        );
      }
    }
  }
}

/** One that can break is brick, and one that cannot is great blocks of stone. */
export function wall(site: Site): void {
  const { builder, length, width, height, palette, canBreak, roll } = site;
  blockwork(site, length - 0.06, width - 0.2, height - 0.3, canBreak ? 0.62 : 1.3);
  const [along, across] = [divide(length, 2, 14), divide(width, 3, 8)];
  for (const x of along.middles) {
    for (const z of across.middles) {
      const [long, wide] = [along.size - 0.06, across.size];
      builder.loft(
        shade(palette.stoneTop, roll(0.88, 1)),
        4,
        [
          [height - 0.32, long, wide],
          [height - 0.1, long, wide],
          [height, long - 0.1, wide - 0.25],
        ],
        [x, 0, z],
      );
    }
  }
}

function battlements({ builder, length, width, height, colour, palette }: Site, from: number): void {
  slab(builder, shade(colour, 1.04), length, width, from, height - 0.9);
  slab(builder, shade(palette.stoneTop, 0.8), length - 1.2, width - 1.2, from, height - 0.85);
  const [along, across] = [length, width].map((span) => {
    const gaps = Math.min(Math.max(Math.round(span / 2.2), 1), 10);
    return Array.from({ length: gaps + 1 }, (_, merlon) => (merlon / gaps - 0.5) * (span - 1.1));
  });
  for (const [column, x] of along.entries()) {
    for (const [row, z] of across.entries()) {
      if (column % (along.length - 1) !== 0 && row % (across.length - 1) !== 0) continue;
      builder
        .box(colour, [1.1, 0.8, 1.1], [x, height - 0.5, z])
        .box(palette.stoneTop, [1.1, 0.1, 1.1], [x, height - 0.05, z]);
    }
  }
}

function lookout({ builder, length, width, height, window, landscape }: Site, from: number): void {
  const eaves = height - 1.1;
  slab(builder, TIMBER, length - 0.2, width - 0.2, from, eaves);
  for (const { span, panel } of facades(builder, length - 0.2, width - 0.2)) {
    const bays = divide(span - 0.4, 1.7, 10);
    for (const middle of bays.middles) panel(window, middle, eaves - 1.2, bays.size - 0.4, 0.95);
    panel(shade(TIMBER, 1.35), 0, from + 0.15, span, eaves - from - 1.55);
  }
  const roof: Rgb = rgb({ meadow: "#b5563a", desert: "#4f9a98", snow: "#f6f9ff" }[landscape]);
  builder.loft(roof, 4, [
    [eaves, length, width],
    [eaves + 0.2, length, width],
    [height, 0.25 * length, 0.25 * width],
  ]);
}

export function tower(site: Site): void {
  const { builder, length, width, height, colour, window, roll } = site;
  const crown = roll() < 0.5 ? battlements : lookout;
  const shaft = height - 3.4;
  blockwork(site, length - 0.8, width - 0.8, shaft, 1.1);
  builder.loft(shade(colour, 0.85), 4, [
    [0, length, width],
    [0.8, length, width],
    [1.5, length - 0.8, width - 0.8],
  ]);
  builder.loft(shade(colour, 0.75), 4, [
    [shaft - 0.6, length - 0.8, width - 0.8],
    [shaft, length - 0.1, width - 0.1],
  ]);
  for (const { span, panel } of facades(builder, length - 0.8, width - 0.8))
    for (const middle of divide(span, 4.5, 5).middles)
      for (let y = shaft - 3; y > 2; y -= 4.2) panel(window, middle, y, 0.6, 1.6, 2);
  crown(site, shaft);
}

export function bunker({ builder, length, width, height, colour, landscape, roll }: Site): void {
  const [sill, lintel] = [0.55 * height, 0.55 * height + Math.min(0.7, 0.15 * height)];
  builder.loft(colour, 4, [
    [0, length, width],
    [sill, length - 0.7, width - 0.7],
  ]);
  slab(builder, SLIT, length - 1.2, width - 1.2, sill, lintel);
  for (const x of divide(length + 3.5, 5, 8).middles.map((middle, _, all) => (middle / all[0] || 0) * (length / 2 - 1)))
    for (const side of [-1, 1])
      builder.box(colour, [1.3, lintel - sill, 1.3], [x, (sill + lintel) / 2, side * (width / 2 - 1)]);
  builder.loft(shade(colour, 1.08), 4, [
    [lintel, length, width],
    [height - 0.55, length, width],
    [height - 0.25, length - 0.7, width - 0.7],
  ]);
  builder.loft(rgb(BUNKER_ROOFS[landscape]), 4, [
    // It starts deep in the slab, since a thin lid would shadow itself.
    [lintel + 0.05, length - 1.1, width - 1.1],
    [height - 0.25, length - 1.1, width - 1.1],
    [height - 0.08, length - 1.8, width - 1.8],
  ]);
  for (const { span, panel } of facades(builder, length, width)) {
    const pours = divide(span, 4.5, 10);
    for (const middle of pours.middles)
      panel(shade(colour, roll(0.86, 1.08)), middle, lintel, pours.size - 0.12, height - 0.55 - lintel);
  }
  const vent = [roll(-0.25, 0.25) * length, 0, roll(-0.15, 0.15) * width] as const;
  builder.loft(
    rgb("#565a58"),
    8,
    [
      [height - 0.2, 1.3, 1.3],
      [height + 0.08, 1, 1],
    ],
    [...vent],
  );
}
