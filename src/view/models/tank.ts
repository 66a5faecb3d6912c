import { bare, lamp, type Rgb, shade, WHITE } from "../colour.ts";
import { MeshBuilder } from "./mesh-builder.ts";

// Parts in white or grey take the team's paint. Each model's origin is the joint that it turns about.

export const PANEL: Rgb = shade(WHITE, 0.82);
export const SHADOWED: Rgb = shade(WHITE, 0.55);
export const VENT: Rgb = shade(WHITE, 0.25);
const TRACK = bare("#34333a");
const WHEEL = bare("#7d7a78");
const BONE = bare("#efe8d8");
const CANVAS = bare("#c9b183");

/** All of the hull that is not painted: tracks, wheels, lamps and stowage. */
export function runningGear(): MeshBuilder {
  const builder = new MeshBuilder();
  for (const side of [-1, 1]) {
    const x = side * 1.3;
    builder.loft(
      TRACK,
      4,
      [
        [-1, 0.8, 4.5],
        [-0.45, 0.8, 5.9],
        [-0.1, 0.8, 5.9],
        [0.1, 0.8, 5.4],
      ],
      [x, 0, 0],
    );
    for (let wheel = -2; wheel <= 2; wheel++) {
      builder.tube(
        WHEEL,
        [
          [0, 0.8],
          [0.46, 0.8],
        ],
        [x, -0.54, wheel * 0.95],
        (side * Math.PI) / 2,
      );
      builder.tube(
        TRACK,
        [
          [0, 0.3],
          [0.52, 0.26],
        ],
        [x, -0.54, wheel * 0.95],
        (side * Math.PI) / 2,
      );
    }
    for (const end of [-1, 1]) {
      builder
        .box(WHEEL, [0.82, 0.08, 0.14], [x, -0.3, end * 2.94])
        .box(WHEEL, [0.82, 0.08, 0.14], [x, -0.7, end * 2.62]);
    }
    builder.box(lamp("#fff2c2"), [0.3, 0.2, 0.16], [side * 1.25, 0.45, 2.62]);
    builder.tube(
      TRACK,
      [
        [0, 0.28],
        [0.5, 0.28],
      ],
      [side * 0.7, 0.35, -3.05],
    );
  }
  builder.tube(
    CANVAS,
    [
      [0, 0.42],
      [1.3, 0.42],
    ],
    [-1.42, 0.58, -2.4],
  );
  return builder.box(bare("#8a6b45"), [0.42, 0.36, 1], [1.44, 0.52, -1.8]);
}

export function hull(): MeshBuilder {
  const builder = new MeshBuilder()
    .loft(SHADOWED, 4, [
      [-0.65, 1.9, 4.7],
      [0.1, 1.9, 5.9],
    ])
    .loft(PANEL, 4, [
      [0.1, 3.4, 6],
      [0.34, 3.4, 5.7],
    ])
    .loft(WHITE, 4, [
      [0.34, 2.75, 5.5],
      [0.95, 2.35, 4, -0.45],
    ])
    .box(PANEL, [0.7, 0.14, 0.6], [-0.55, 0.78, 1.95], [0.47, 0, 0]);
  for (const side of [-1, 1])
    for (const along of [-1.7, 0, 1.7]) builder.box(PANEL, [0.08, 0.42, 1.6], [side * 1.72, -0.05, along]);
  for (let slat = 0; slat < 3; slat++) builder.box(VENT, [1.6, 0.06, 0.14], [0, 0.97, -1.75 - slat * 0.25]);
  return builder;
}

/** A toothed blade, for every team but the player's or the first. */
export function ram(): MeshBuilder {
  const builder = new MeshBuilder().box(TRACK, [3.5, 0.9, 0.25], [0, -0.3, 3], [-0.35, 0, 0]);
  for (const x of [-1.4, -0.47, 0.47, 1.4])
    builder.loft(
      BONE,
      4,
      [
        [0, 0.6, 0.5],
        [0.95, 0, 0],
      ],
      [x, -0.35, 3.05],
      [Math.PI / 2, 0, 0],
    );
  return builder;
}
