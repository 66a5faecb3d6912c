import { vec3 } from "../../../math/vec3.ts";
import { type Rgb, rgb, shade } from "../../colour.ts";
import { divide, facades, pick, type Site, slab } from "./site.ts";

const TIMBER = rgb("#5e4330");
const SHUTTERS = ["#4f7f6a", "#54789c", "#9c5240", "#c29a45"].map(rgb);
const TILES = ["#b9573a", "#a34a38", "#c97245", "#66707f", "#b99a58"].map(rgb);
const SNOW = rgb("#f6f9ff");
/** Metres by which the walls stand inside the eaves. */
const EAVES = 0.3;

/** Windows on every storey, and a door on each long side. */
function openings({ builder, length, width, landscape, window, colour, roll }: Site, top: number): void {
  const shutter = pick(SHUTTERS, roll());
  const storeys = divide(top, 3, 6);
  const isFramed = landscape === "meadow" && roll() < 0.6;
  for (const { span, isLong, panel } of facades(builder, length - 2 * EAVES, width - 2 * EAVES)) {
    const bays = divide(span, 3, 10);
    const door = isLong ? pick(bays.middles, roll()) : undefined;
    if (landscape === "snow") for (let y = 0.9; y < top - 0.1; y += 0.7) panel(shade(colour, 0.72), 0, y, span, 0.1);
    panel(shade(colour, 0.7), 0, 0, span, 0.55);
    for (const storey of storeys.middles.keys()) {
      const floor = storey * storeys.size;
      if (isFramed) panel(TIMBER, 0, floor + storeys.size - 0.25, span, 0.25);
      for (const middle of bays.middles) {
        for (const side of isFramed ? [-1, 1] : [])
          panel(TIMBER, middle + side * (bays.size / 2 - 0.07), floor, 0.14, storeys.size);
        if (storey === 0 && middle === door) {
          panel(shutter, middle, 0, 1.3, Math.min(2.3, 0.85 * storeys.size), 2);
          continue;
        }
        const [sill, tall] = [floor + 0.38 * storeys.size, 0.38 * storeys.size];
        panel(
          landscape === "desert" ? shade(colour, 0.8) : shutter,
          middle,
          sill,
          landscape === "desert" ? 1.2 : 1.9,
          tall,
          2,
        );
        panel(window, middle, sill, 0.95, tall, 3);
      }
    }
  }
}

/** A barn's roof, steep and then shallow, which leaves little of the box empty. */
function gambrel({ builder, length, width, height, colour }: Site, eaves: number, tiles: Rgb): void {
  const rise = height - eaves;
  const profile = [
    [0.5, 0],
    [0.42, 0.36],
    [0.33, 0.7],
    [0.17, 0.86],
    [0, 1],
  ];
  const outline = [...profile.map(([z, y]) => [-z, y]), ...profile.slice(0, -1).reverse()];
  const ring = (x: number, drop = 0) =>
    outline.map(([z, y]) => vec3(x, eaves + y * (rise - drop), z * (width - 2 * drop)));
  builder.skin([ring(length / 2), ring(-length / 2)], (_, strip) => shade(tiles, strip % 2 ? 1 : 0.93));
  for (const side of [-1, 1]) {
    const facing = (corners: ReturnType<typeof ring>) => (side > 0 ? corners : corners.toReversed());
    builder.face(shade(tiles, 0.7), facing(ring((side * length) / 2)));
    builder.face(colour, facing(ring(side * (length / 2 + 0.03), 0.35)));
  }
}

function flatRoof({ builder, length, width, height, colour, roll }: Site): void {
  const [long, wide] = [length - 2 * EAVES, width - 2 * EAVES];
  slab(builder, shade(colour, 0.86), long - 0.2, wide - 0.2, height - 0.8, height - 0.6);
  for (const side of [-1, 1]) {
    builder.box(shade(colour, 1.05), [long, 0.7, 0.45], [0, height - 0.35, (side * (wide - 0.45)) / 2]);
    builder.box(shade(colour, 1.05), [0.45, 0.7, wide - 0.9], [(side * (long - 0.45)) / 2, height - 0.35, 0]);
  }
  for (const x of divide(long, 1.5, 16).middles) builder.box(TIMBER, [0.28, 0.28, width], [x, height - 1.1, 0]);
  const [end, cloth] = [Math.sign(roll(-1, 1)), pick(SHUTTERS, roll())];
  const stripes = divide(0.36 * long, 0.7, 8);
  for (const [stripe, x] of stripes.middles.entries())
    builder.box(stripe % 2 ? SNOW : cloth, [stripes.size, 0.1, 0.55 * wide], [x + end * 0.22 * long, height - 0.05, 0]);
  builder.box(shade(colour, 1.08), [0.22 * long, 0.7, 0.35 * wide], [-end * 0.26 * long, height - 0.35, 0.14 * wide]);
}

/** Flat-roofed mud brick in the desert, logs under snow, and plaster under tiles elsewhere. */
export function house(site: Site): void {
  const { builder, length, width, height, landscape, colour, window, palette, roll } = site;
  const eaves = height - (landscape === "desert" ? 0.7 : Math.min(0.4 * height, 0.36 * width, 3));
  slab(builder, colour, length - 2 * EAVES, width - 2 * EAVES, 0, eaves);
  openings(site, landscape === "desert" ? eaves - 0.5 : eaves);
  if (landscape === "desert") {
    flatRoof(site);
    return;
  }
  const tiles = landscape === "snow" ? SNOW : pick(TILES, roll());
  gambrel(site, eaves, tiles);
  for (const { isLong, panel } of facades(builder, length, width))
    if (!isLong) panel(window, 0, eaves + 0.15 * (height - eaves), 0.9, 0.36 * (height - eaves), 3);
  // Dormers and a chimney stand in the corners that the roof leaves.
  const rise = height - eaves;
  for (const x of divide(length, 5, 6).middles) {
    builder.box(colour, [1.5, 0.62 * rise, width - 0.5], [x, eaves + 0.36 * rise, 0]);
    builder.box(shade(tiles, 0.9), [1.9, 0.14, width - 0.1], [x, eaves + 0.69 * rise, 0]);
    for (const { isLong, panel } of facades(builder, 1.5, width - 0.5, x))
      if (isLong) panel(window, 0, eaves + 0.22 * rise, 0.85, 0.36 * rise);
  }
  builder.box(shade(palette.stone, 0.8), [0.9, rise, 0.9], [length / 2 - 1, height - rise / 2 + 0.1, 0.27 * width]);
}
