import { bare, lamp, WHITE } from "../colour.ts";
import { type CrossSection, MeshBuilder } from "./mesh-builder.ts";
import { PANEL, SHADOWED, VENT } from "./tank.ts";

// Each special unit has an outline of its own, since from across the map that is all that shows.

const RADOME = bare("#f6f4ec");
const HAZARD = bare("#f2c230");
const IRON = bare("#2e2f36");
const GOLD = lamp("#ffd23f");
const SANDBAG = bare("#cdb888");

/** Metres. */
const MAST_HEIGHT = 5.6;

/** The corners of a square. */
export const QUARTERS: [number, number][] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
/** A rotor's place and radius, as fractions of its drone's size. */
export const ROTOR = { out: 0.29, up: 0.34, radius: 0.2 } as const;

/** One unit each way: a body between four ducted rotors. */
export function drone(): MeshBuilder {
  const builder = new MeshBuilder()
    .loft(SHADOWED, 6, [
      [-0.5, 0.26, 0.4],
      [-0.15, 0.46, 0.95],
    ])
    .loft(WHITE, 6, [
      [-0.15, 0.46, 0.95],
      [0.2, 0.44, 0.9],
      [0.5, 0.24, 0.45, -0.05],
    ])
    .box(lamp("#fff0b0"), [0.16, 0.16, 0.1], [0, 0, 0.43]);
  for (const [x, z] of QUARTERS) {
    const duct = (y: number, part: number): CrossSection => [y, 2 * ROTOR.radius * part, 2 * ROTOR.radius * part];
    const at: [number, number, number] = [x * ROTOR.out, 0, z * ROTOR.out];
    builder
      .loft(WHITE, 10, [duct(-0.08, 0.85), duct(0.12, 1.06), duct(0.28, 1.06)], at)
      .loft(IRON, 10, [duct(-0.1, 0.7), duct(0.3, 0.9)], at)
      .box(IRON, [0.035, 0.42, 0.035], [at[0], -0.29, at[2]]);
  }
  return builder;
}

/** One unit each way: a dummy, for a unit that is the shape of a person. */
export function figure(): MeshBuilder {
  const builder = new MeshBuilder()
    .loft(WHITE, 8, [
      [-0.06, 0.75, 0.7],
      [0.24, 1, 0.9],
      [0.32, 0.5, 0.5],
    ])
    .loft(SANDBAG, 8, [
      [0.32, 0.3, 0.3],
      [0.41, 0.48, 0.48],
      [0.5, 0.3, 0.3],
    ]);
  for (const side of [-1, 1]) builder.box(SHADOWED, [0.3, 0.46, 0.45], [side * 0.19, -0.27, 0]);
  return builder;
}

/** Point defence's turret: a tall white dome. */
export function radome(): MeshBuilder {
  const round = (y: number, width: number): CrossSection => [y, width, width, -0.3];
  return new MeshBuilder()
    .loft(WHITE, 8, [round(-0.5, 3), round(0.7, 2.8)])
    .loft(RADOME, 10, [round(0.7, 2.3), round(2.7, 2.3), round(3.4, 1.7), round(3.75, 0.6)])
    .loft(WHITE, 10, [round(1.5, 2.38), round(1.95, 2.38)]);
}

/** A spotter's lattice mast with an eye on top. It stands on the deck. */
export function mast(): MeshBuilder {
  const builder = new MeshBuilder();
  for (const [x, z] of QUARTERS) {
    builder
      .strut(IRON, 0.2, [0.8 * x, 0, 0.8 * z], [0.2 * x, MAST_HEIGHT, 0.2 * z])
      .strut(IRON, 0.12, [0.7 * x, 0.8, 0.7 * z], [-0.45 * z, 3.2, 0.45 * x]);
  }
  return builder
    .box(WHITE, [2.6, 0.9, 1], [0, MAST_HEIGHT, 0])
    .box(lamp("#b6fff0"), [2, 0.4, 1.1], [0, MAST_HEIGHT, 0])
    .box(HAZARD, [1.2, 0.3, 1.2], [0, 3.2, 0]);
}

/** An ace's chequered skirts, and a tall banner at each rear corner. It is mostly seen from the side. */
export function aceColours(): MeshBuilder {
  const builder = new MeshBuilder();
  for (const side of [-1, 1]) {
    for (let square = 0; square < 12; square++) {
      const [row, column] = [square % 2, Math.floor(square / 2)];
      builder.box(
        (row + column) % 2 ? IRON : RADOME,
        [0.1, 0.55, 0.9],
        [1.8 * side, 0.55 * row - 0.4, 0.9 * column - 2.25],
      );
    }
    builder.strut(IRON, 0.14, [1.4 * side, 0.3, -2.6], [1.4 * side, 5.2, -2.6]);
    for (const [strip, length] of [2.4, 1.6, 2.4].entries())
      builder.box(GOLD, [0.1, 0.5, length], [1.4 * side, 4.9 - 0.5 * strip, -2.6 - length / 2]);
  }
  return builder;
}

/** A sentry has a plinth with warning stripes and sandbags where a tank has its hull and tracks. */
export function plinth(): MeshBuilder {
  const builder = new MeshBuilder().loft(WHITE, 8, [
    [-1.2, 3.4, 4.6],
    [0.45, 3, 3.6],
  ]);
  for (let stripe = 0; stripe < 12; stripe++) {
    const yaw = (stripe * Math.PI) / 6;
    builder.box(
      stripe % 2 ? IRON : HAZARD,
      [0.85, 0.55, 0.5],
      [1.35 * Math.sin(yaw), 0.7, 1.35 * Math.cos(yaw)],
      [0, yaw, 0],
    );
  }
  for (const end of [-1, 1]) {
    for (let row = 0; row < 3; row++) {
      for (let bag = 0; bag < 4 - (row % 2); bag++) {
        const x = 0.85 * (bag - 1.5 + (row % 2) / 2);
        builder.lump(SANDBAG, 1, [x, -0.75 + 0.52 * row, end * (2.55 - 0.2 * x * x - 0.1 * row)], 5);
      }
    }
  }
  return builder;
}

/** A casemate's fixed house: thick plates in front, where the gun is, and a thin back. It is built about the gun's pivot. */
export function casemate(): MeshBuilder {
  const builder = new MeshBuilder()
    .loft(WHITE, 4, [
      [-1.05, 3.3, 4.6, -0.3],
      [0.75, 2.6, 3, -0.8],
    ])
    .box(VENT, [1.6, 0.8, 0.2], [0, -0.2, -2.45], [0.15, 0, 0])
    .lump(PANEL, 1.7, [0, 0, 0.9], 8);
  for (const side of [-1, 1]) {
    builder
      .box(PANEL, [1.7, 2.5, 0.4], [side * 1.45, -0.1, 1.35], [-0.35, side * 0.5, 0])
      .box(HAZARD, [1.72, 0.35, 0.44], [side * 1.27, 0.9, 1.03], [-0.35, side * 0.5, 0]);
  }
  return builder;
}
