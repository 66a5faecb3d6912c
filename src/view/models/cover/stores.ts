import { type Rgb, rgb, shade } from "../../colour.ts";
import type { CrossSection } from "../mesh-builder.ts";
import { divide, type Facade, facades, pick, type Site, slab } from "./site.ts";

/** None is as bright as a team's paint. */
export const CONTAINER_PAINTS: Rgb[] = ["#a85a3c", "#3f8482", "#c9a040", "#b9bcb8", "#5d7a4e", "#6c88a6"].map(rgb);
const STEEL = rgb("#555b63");
const SNOW = rgb("#f6f9ff");
const OLIVE = rgb("#76804e");

/** Fills the site with boxes of about one size, and dresses those of their sides that can be seen. */
function stack(
  { builder, length, width, height, landscape }: Site,
  [long, tall, wide]: number[],
  paint: () => Rgb,
  dress: (facade: Facade, colour: Rgb, bottom: number, height: number) => void,
): void {
  const [along, up, across] = [divide(length, long, 8), divide(height, tall, 5), divide(width, wide, 6)];
  const size: [number, number, number] = [along.size - 0.14, up.size - 0.05, across.size - 0.14];
  slab(builder, shade(STEEL, 0.5), length - 0.5, width - 0.5, 0, height - 0.3);
  for (const [column, x] of along.middles.entries()) {
    for (const [row, z] of across.middles.entries()) {
      const isOutside = [
        row === 0,
        column === along.middles.length - 1,
        row === across.middles.length - 1,
        column === 0,
      ];
      for (const tier of up.middles.keys()) {
        const isTop = tier === up.middles.length - 1;
        if (!isTop && !isOutside.includes(true)) continue;
        const [colour, bottom] = [paint(), tier * up.size];
        builder.box(colour, size, [x, bottom + size[1] / 2, z]);
        for (const [side, facade] of facades(builder, size[0], size[2], x, z).entries())
          if (isOutside[side]) dress(facade, colour, bottom, size[1]);
        const lid = landscape === "snow" ? SNOW : shade(colour, 0.86);
        if (isTop)
          builder.loft(
            lid,
            4,
            [
              [0.5 * height, size[0] - 0.4, size[2] - 0.4],
              [height, size[0] - 0.4, size[2] - 0.4],
            ],
            [x, 0, z],
          );
      }
    }
  }
}

export function containers(site: Site): void {
  let painted = 0;
  const paint = (): Rgb => (painted++ % 3 === 0 ? site.colour : pick(CONTAINER_PAINTS, site.roll()));
  stack(site, [10, 2.8, 2.8], paint, ({ span, isLong, panel }, colour, bottom, height) => {
    if (isLong) {
      const ribs = divide(span - 0.5, 0.75, 16);
      for (const middle of ribs.middles)
        panel(shade(colour, 0.78), middle, bottom + 0.2, 0.4 * ribs.size, height - 0.4);
      if (site.roll() < 0.6) panel(SNOW, -0.25 * span, bottom + 0.55 * height, 0.22 * span, 0.2 * height, 2);
      return;
    }
    panel(shade(colour, 0.8), 0, bottom + 0.2, span - 0.4, height - 0.4);
    for (const part of [-0.25, 0, 0.25])
      panel(part ? shade(SNOW, 0.8) : STEEL, part * span, bottom + 0.2, 0.09, height - 0.4, 2);
  });
}

export function crates(site: Site): void {
  const paint = (): Rgb => shade(site.roll() < 0.2 ? OLIVE : site.colour, site.roll(0.85, 1.1));
  stack(site, [1.9, 1.6, 1.9], paint, ({ span, panel }, colour, bottom, height) => {
    const way = Math.sign(site.roll(-1, 1));
    panel(shade(colour, 0.7), 0, bottom + 0.2, span - 0.4, height - 0.4);
    panel(colour, (-way * (span - 0.7)) / 2, bottom + 0.2, 0.3, height - 0.4, 2, way * (span - 0.7));
  });
}

/** Round bins in a row. A steel frame stands in the corners that they leave. */
export function silos({ builder, length, width, height, colour, landscape, roll }: Site): void {
  const bins = divide(length, width, 6);
  const shoulder = height - Math.min(0.16 * width, 1.3);
  const band = pick(CONTAINER_PAINTS.slice(0, 3), roll());
  const hoops = divide(shoulder - 0.8, 1.8, 12);
  slab(builder, rgb("#a19d94"), length, width, 0, 0.8);
  for (const x of bins.middles) {
    const ring = (y: number, part = 1): CrossSection => [y, part * bins.size, part * width];
    for (const hoop of hoops.middles.keys()) {
      const bottom = 0.8 + hoop * hoops.size;
      const paint = hoop === hoops.middles.length - 2 ? band : shade(colour, hoop % 2 ? 1 : 0.9);
      builder.loft(paint, 12, [ring(bottom), ring(bottom + hoops.size)], [x, 0, 0]);
    }
    builder.loft(
      landscape === "snow" ? SNOW : shade(colour, 0.8),
      12,
      [ring(shoulder, 1.02), ring(height, 0.2)],
      [x, 0, 0],
    );
  }
  const [reachX, reachZ] = [length / 2 - 0.2, width / 2 - 0.2];
  const levels = divide(shoulder, 4.5, 6);
  for (const side of [-1, 1]) {
    for (const x of [-reachX, ...bins.middles.slice(1).map((middle) => middle - bins.size / 2), reachX])
      builder.box(STEEL, [0.4, height - 0.3, 0.4], [x, (height - 0.3) / 2, side * reachZ]);
    for (const y of levels.middles.map((_, level) => (level + 1) * levels.size)) {
      builder.box(STEEL, [length, 0.25, 0.25], [0, y, side * reachZ]);
      builder.box(STEEL, [0.25, 0.25, width], [side * reachX, y, 0]);
    }
  }
}
